#include "server/web/calls.h"

#include <vector>

#include "core/base/text.h"
#include "core/defs/faults.h"
#include "server/match/describe.h"
#include "server/match/match.h"
#include "server/match/registry.h"

namespace enfilade {

absl::StatusOr<const Call*> CallTable::Find(const std::string& path) const {
  if (const auto found = calls_.find(path); found != calls_.end()) return &found->second;
  std::vector<std::string> paths;
  paths.reserve(calls_.size());
  for (const auto& [known, call] : calls_) paths.push_back(known);
  return absl::NotFoundError("unknown call " + Quoted(path) + Suggestion(path, paths));
}

void AddMatchCalls(const MatchRegistry& registry, CallTable& table) {
  const std::string service = "/enfilade.v1.MatchService/";
  table.Add<v1::GetMatchRequest>(
      service + "GetMatch", [&](const auto& request) -> absl::StatusOr<v1::GetMatchResponse> {
        ASSIGN_OR_RETURN(const auto match, registry.Find(request.match_id()));
        v1::GetMatchResponse response;
        *response.mutable_match() = match->info();
        return response;
      });
  table.AddInParts<v1::GetLevelRequest>(
      service + "GetLevel", [&](const auto& request, ReplySink reply) -> absl::Status {
        ASSIGN_OR_RETURN(const auto match, registry.Find(request.match_id()));
        DescribeLevel(match->model(), reply);
        return absl::OkStatus();
      });
  table.Add<v1::FindPathRequest>(
      service + "FindPath", [&](const auto& request) -> absl::StatusOr<v1::FindPathResponse> {
        ASSIGN_OR_RETURN(const auto match, registry.Find(request.match_id()));
        return match->queries().FindPath(request);
      });
  table.Add<v1::CheckSightRequest>(
      service + "CheckSight", [&](const auto& request) -> absl::StatusOr<v1::CheckSightResponse> {
        ASSIGN_OR_RETURN(const auto match, registry.Find(request.match_id()));
        return match->queries().CheckSight(request);
      });
}

}  // namespace enfilade
