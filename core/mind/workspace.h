// One worker's buffers for thinking. Nothing in them outlasts a decision.
#pragma once

#include <optional>
#include <vector>

#include "core/base/prefetch.h"
#include "core/level/route_search.h"
#include "core/mind/position_scores.h"
#include "core/mind/tactical_search.h"

namespace enfilade {

struct Workspace {
  std::optional<RouteSearch> route_search;  // Made on first use.
  TacticalSearch tactical_search;
  std::vector<Prospect> prospects;
  std::vector<Vec3> claims;
  std::vector<Vec3> losses;
  std::vector<Vec2> fire_bearings;
  std::vector<uint32_t> predicted_by_point;
  std::vector<uint32_t> nearby;  // For PointGrid::SelectNear.
  PrefetchQueue upcoming;        // What the next soldiers will need.
};

}  // namespace enfilade
