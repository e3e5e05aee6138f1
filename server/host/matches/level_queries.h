// Answers clients' questions about a level, on any thread and without touching a match's State.
#pragma once

#include <mutex>
#include <vector>

#include <absl/status/statusor.h>

#include "core/level/links.h"
#include "core/level/nav/route_search.h"
#include "enfilade/v1/match_service.pb.h"

namespace enfilade {

class LevelQueries {
 public:
  static constexpr int kMostSightLines = 1024;

  LevelQueries(const Level& level, const std::vector<Link>& links) : level_(level), links_(links) {}

  absl::StatusOr<v1::FindPathResponse> FindPath(const v1::FindPathRequest& request,
                                                const NavOverlay& blockers);
  absl::StatusOr<v1::CheckSightResponse> CheckSight(const v1::CheckSightRequest& request,
                                                    const NavOverlay& blockers) const;

 private:
  RouteSearch BorrowSearch();

  const Level& level_;
  const std::vector<Link>& links_;
  std::mutex mutex_;
  std::vector<RouteSearch> idle_searches_;
};

}  // namespace enfilade
