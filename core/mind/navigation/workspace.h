// One worker's buffers for thinking. Nothing in them outlasts a decision.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/system/prefetch.h"
#include "core/level/nav/route_search.h"
#include "core/level/tactical/cover_map.h"
#include "core/mind/navigation/tactical_search.h"

namespace enfilade {

// A place, and what it takes to get there.
struct PositionCandidate {
  NavPoint at;
  PointId point = kNoPoint;
  CoverId cover = kNoCover;
  float travel_meters = 0;
  float danger_seconds = 0;  // What the route costs beyond its time.
  bool held = false;
  float score = 0;
};

struct LuaMachines;

struct Workspace {
  std::shared_ptr<LuaMachines> lua;         // For skills in Lua. Made on first use.
  std::optional<RouteSearch> route_search;  // Made on first use.
  TacticalSearch tactical_search;
  std::vector<PositionCandidate> candidates;
  std::vector<Vec3> claims;
  std::vector<Vec3> losses;
  std::vector<Vec2> fire_bearings;
  std::vector<CoverId> nearby_covers;
  std::vector<uint32_t> nearby;  // For PointGrid::SelectNear.
};

}  // namespace enfilade
