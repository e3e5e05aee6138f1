#include "server/web/pages.h"

#include "core/base/status.h"
#include "server/host/matches/vitals.h"
#include "server/ops/metrics.h"

namespace enfilade {
namespace {

Page ProbePage(const absl::Status& status) {
  if (status.ok()) return {200, "text/plain", "ok\n"};
  return {503, "text/plain", MessageOf(status) + "\n"};
}

}  // namespace

std::optional<Page> MakePage(const std::string& path, const std::string& token,
                             const MatchRegistry& registry, const PortPolicy& policy) {
  if (path == "/healthz") return ProbePage(CheckHealth(registry));
  if (path == "/readyz") return ProbePage(CheckReadiness(registry, *policy.joins));
  if (path == "/metrics") {
    Census census = TakeCensus(registry);
    census.connections = policy.connections->CountOpen();
    return Page{200, "text/plain; version=0.0.4; charset=utf-8", MetricsText(census)};
  }
  if (path == "/v1/role") {
    const std::string role = RoleName(policy.tokens.RoleOf(token));
    return Page{200, "application/json", absl::StrFormat("{\"role\": \"%s\"}\n", role)};
  }
  return std::nullopt;
}

}  // namespace enfilade
