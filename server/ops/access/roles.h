// Who may make which call, on either port.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace enfilade {

enum class ClientRole : uint8_t { kNone, kPlayer, kSpectator, kDirector };

// "none", "player", "spectator" or "director".
std::string RoleName(ClientRole role);

// `path` is a call's gRPC path, which is also its HTTP path, or that of a WebSocket or a page.
// One that the table does not list is for directors alone.
bool MayCall(ClientRole role, std::string_view path);

}  // namespace enfilade
