// Keeps foreign web pages out. A browser will send any page's requests to a local server, but it
// says truthfully which page is asking (Origin) and under what name it found the server (Host).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "server/ops/listen_address.h"

namespace enfilade {

// What a reverse proxy changes.
struct Proxying {
  std::string forwarded_host;               // X-Forwarded-Host: the Host that the proxy was sent.
  std::vector<std::string> public_origins;  // As ParseOrigin gives them.
};

// `origin` is unset for clients that are not browsers.
absl::Status CheckHostAndOrigin(const ListenAddress& listening, const std::string& host,
                                const std::optional<std::string>& origin,
                                const Proxying& proxying = {});

// From a URL with no path to the form in which a browser sends it as an Origin.
absl::StatusOr<std::string> ParseOrigin(const std::string& url);

// A browser cannot give a WebSocket a header. So it offers two subprotocols, this one and
// "bearer.TOKEN" with the token percent-encoded, and the server picks this one.
inline constexpr const char* kSubprotocol = "enfilade";

// Each takes the value of Sec-WebSocket-Protocol. The token is "" if there is none.
std::string TokenInSubprotocols(const std::string& offered);
bool OffersOurSubprotocol(const std::string& offered);

}  // namespace enfilade
