#include "server/web/pages.h"

#include <google/protobuf/struct.pb.h>

#include "core/base/status.h"
#include "server/host/matches/vitals.h"
#include "server/host/wire_format.h"
#include "server/ops/metrics.h"

namespace enfilade {
namespace {

Page ProbePage(const absl::Status& status) {
  if (status.ok()) return {200, "text/plain", "ok\n"};
  return {503, "text/plain", MessageOf(status) + "\n"};
}

// A browser hides why its WebSocket was refused, so a ticket's holder learns that here.
std::string RoleJson(const Tokens& tokens, const std::string& token) {
  const absl::StatusOr<ClientRole> role = tokens.RoleOf(token);
  const std::string name = RoleName(role.value_or(ClientRole::kNone));
  const std::optional<Ticket> ticket = tokens.TicketIn(token);
  const bool is_refused = !role.ok() && tokens.takes_tickets() && !token.empty();
  if (!ticket && !is_refused) return absl::StrFormat(R"({"role": "%s"})", name);

  google::protobuf::Struct answer;
  auto& fields = *answer.mutable_fields();
  fields["role"].set_string_value(name);
  if (is_refused) {
    fields["refusal"].set_string_value(MessageOf(role.status()));
  } else {
    auto& claims = *fields["ticket"].mutable_struct_value()->mutable_fields();
    claims["name"].set_string_value(ticket->name);
    claims["faction"].set_string_value(ticket->faction);
    claims["match"].set_string_value(ticket->match);
  }
  return EncodeMessage(answer, WireFormat::kJson);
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
  if (path == "/v1/role")
    return Page{200, "application/json", RoleJson(policy.tokens, token) + "\n"};
  return std::nullopt;
}

}  // namespace enfilade
