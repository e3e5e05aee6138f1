// What a GET can ask for besides the viewer's files: the probes, the metrics and the client's role.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/host/matches/registry.h"
#include "server/ops/access/port_policy.h"

namespace enfilade {

struct Page {
  unsigned status = 200;
  std::string_view content_type;
  std::string body;
};

// It is quick, and waits for no match. `token` is the client's.
std::optional<Page> MakePage(const std::string& path, const std::string& token,
                             const MatchRegistry& registry, const PortPolicy& policy);

}  // namespace enfilade
