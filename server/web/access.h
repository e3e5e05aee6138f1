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

}  // namespace enfilade
