// Keeps foreign web pages out. A browser will send any page's requests to a local server, but it
// says truthfully which page is asking (Origin) and under what name it found the server (Host).
#pragma once

#include <optional>
#include <string>

#include <absl/status/status.h>

#include "server/ops/listen_address.h"

namespace enfilade {

// `origin` is unset for clients that are not browsers.
absl::Status CheckHostAndOrigin(const ListenAddress& listening, const std::string& host,
                                const std::optional<std::string>& origin);

// A browser cannot give a WebSocket a header. So it offers two subprotocols, this one and
// "bearer.TOKEN" with the token percent-encoded, and the server picks this one.
inline constexpr const char* kSubprotocol = "enfilade";

// Each takes the value of Sec-WebSocket-Protocol. The token is "" if there is none.
std::string TokenInSubprotocols(const std::string& offered);
bool OffersOurSubprotocol(const std::string& offered);

}  // namespace enfilade
