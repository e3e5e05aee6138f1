// One worker's buffers for thinking. Nothing in them outlasts a decision.
#pragma once

#include <optional>
#include <vector>

#include "core/base/system/prefetch.h"
#include "core/level/nav/route_search.h"
#include "core/mind/navigation/tactical_search.h"
#include "core/mind/positions/position_scores.h"

namespace enfilade {

struct Workspace {
  std::optional<RouteSearch> route_search;  // Made on first use.
  TacticalSearch tactical_search;
  std::vector<PositionCandidate> candidates;
  std::vector<Vec3> claims;
  std::vector<Vec3> losses;
  std::vector<Vec2> fire_bearings;
  std::vector<uint32_t> predicted_by_point;
  std::vector<uint32_t> nearby;  // For PointGrid::SelectNear.
  PrefetchQueue upcoming;        // What the next soldiers will need.
};

}  // namespace enfilade
