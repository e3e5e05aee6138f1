#include "server/host/matches/level_queries.h"

#include <utility>

#include "server/replication/points.h"
#include "server/tools/plan/level_report.h"

namespace enfilade {

RouteSearch LevelQueries::BorrowSearch() {
  const std::lock_guard lock(mutex_);
  if (idle_searches_.empty()) return RouteSearch(level_.navmesh());
  RouteSearch search = std::move(idle_searches_.back());
  idle_searches_.pop_back();
  return search;
}

absl::StatusOr<v1::FindPathResponse> LevelQueries::FindPath(const v1::FindPathRequest& request,
                                                            const NavOverlay& blockers) {
  ASSIGN_OR_RETURN(const Vec3 from, ReadClientPoint(request.from(), "from"));
  ASSIGN_OR_RETURN(const Vec3 to, ReadClientPoint(request.to(), "to"));
  RouteSearch search = BorrowSearch();
  v1::FindPathResponse response;
  *response.mutable_path() = AnswerPath(level_, search, from, to, links_, blockers);
  const std::lock_guard lock(mutex_);
  idle_searches_.push_back(std::move(search));
  return response;
}

absl::StatusOr<v1::CheckSightResponse> LevelQueries::CheckSight(
    const v1::CheckSightRequest& request, const NavOverlay& blockers) const {
  if (request.lines_size() > kMostSightLines) {
    return BadInput("there are %d lines, and the limit is %d", request.lines_size(),
                    kMostSightLines);
  }
  v1::CheckSightResponse response;
  for (const v1::SightLine& line : request.lines()) {
    ASSIGN_OR_RETURN(const Vec3 from, ReadClientPoint(line.from(), "lines.from"));
    ASSIGN_OR_RETURN(const Vec3 to, ReadClientPoint(line.to(), "lines.to"));
    *response.add_answers() = AnswerSight(level_, from, to, blockers);
  }
  return response;
}

}  // namespace enfilade
