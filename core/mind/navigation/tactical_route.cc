#include "core/mind/navigation/tactical_route.h"

#include <algorithm>

#include "core/mind/navigation/workspace.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr int kMostTacticalExpansions = 4000;
constexpr int kWorkPerExactExpansion = 3;

// A trip shorter than this is a straight dash, since no detour would be worth its time.
constexpr float kDashMeters = 15;
// And on one shorter than this, not even a friend's line of fire is worth going round.
constexpr float kSidestepMeters = 5;

// A shortcut may stray this far from the points that it skips. Where they are hidden, a longer way
// off could be in plain view.
constexpr float kHiddenStrayMeters = 0.9F;
constexpr float kExposedStrayMeters = 2.5F;
constexpr size_t kMostSkipped = 10;

struct Step {
  NavPoint at;
  bool exposed = false;
};

bool KeepsItsCover(const Danger& danger, std::span<const Step> steps) {
  const Vec3 from = steps.front().at.position;
  const Vec3 to = steps.back().at.position;
  return std::ranges::all_of(steps.subspan(1, steps.size() - 2), [&](const Step& skipped) {
    const Vec3 instead = NearestOnSegment(from, to, skipped.at.position);
    const float stray = Distance(instead, skipped.at.position);
    if (skipped.exposed) {
      const float nearer =
          danger.NearestThreatMeters(skipped.at.position) - danger.NearestThreatMeters(instead);
      const bool close_quarters = danger.NearestThreatMeters(instead) < 8;
      return stray < kExposedStrayMeters && (!close_quarters || nearer < 0.5F);
    }
    if (stray > kHiddenStrayMeters) return false;
    return danger.mode() == RiskMode::kTable || stray < 0.05F || !danger.IsSeenExactly(instead);
  });
}

std::vector<NavPoint> Smoothed(const Soldier& soldier, const Danger& danger,
                               std::span<const Step> steps) {
  std::vector<NavPoint> waypoints;
  for (size_t from = 0; from + 1 < steps.size();) {
    size_t to = from + 1;
    // The first and last points only join the ends to the grid, so they are always worth skipping.
    for (size_t next = from + 2; next < steps.size() && next - from <= kMostSkipped; ++next) {
      const bool spur = next == from + 2 && (from == 0 || next + 1 == steps.size());
      if (!spur && !KeepsItsCover(danger, steps.subspan(from, next - from + 1))) break;
      if (!soldier.CanWalk(steps[from].at, steps[next].at.position)) break;
      to = next;
    }
    waypoints.push_back(steps[to].at);
    from = to;
  }
  return waypoints;
}

}  // namespace

bool IsPlainWalk(const Soldier& soldier, const Danger& danger, Vec3 to) {
  const Vec3 from = soldier.position();
  const float keep_off_meters = danger.KeepOffMeters();
  const auto is_passed = [&](Vec3 threat) {
    return Distance(threat, NearestOnSegment(from, to, threat)) < keep_off_meters;
  };
  return std::ranges::none_of(danger.threats(), is_passed) && soldier.CanWalk(soldier.here(), to);
}

std::vector<NavPoint> WaypointsAlong(const Soldier& soldier, const Danger& danger,
                                     std::span<const ReachedPoint> way, NavPoint goal) {
  if (way.empty() || std::ranges::any_of(way, &ReachedPoint::is_landing)) return {};
  std::vector<Step> steps;
  steps.reserve(way.size() + 2);
  steps.push_back({soldier.here()});
  for (const ReachedPoint& reached : way)
    steps.push_back({soldier.terrain()[reached.point].at, reached.risk > 0});
  steps.push_back({goal});
  return Smoothed(soldier, danger, steps);
}

TacticalRoute FindTacticalRoute(const Soldier& soldier, NavPoint goal, float choke_toll) {
  const Danger danger(soldier, soldier.behavior.risk_mode);
  if (danger.threats().empty()) return {};
  const float meters = Distance(soldier.position(), goal.position);
  const bool crosses_lane =
      meters > kSidestepMeters && danger.IsInLane((soldier.position() + goal.position) / 2.0F);
  if (meters < kDashMeters && !crosses_lane && IsPlainWalk(soldier, danger, goal.position)) {
    return {{goal}, 1};
  }
  const PointId from = soldier.PointNear(soldier.here());
  const PointId to = soldier.PointNear(goal);
  if (from == kNoPoint || to == kNoPoint) return {};

  TacticalSearch& search = soldier.workspace.tactical_search;
  const std::vector<ReachedPoint> way =
      search.FindWay(soldier, danger, from, to, kMostTacticalExpansions, choke_toll);
  const int work =
      search.expansions() * (danger.mode() == RiskMode::kExact ? kWorkPerExactExpansion : 1);
  const auto landing = std::ranges::find_if(way, &ReachedPoint::is_landing);
  if (landing == way.end()) return {WaypointsAlong(soldier, danger, way, goal), work};
  const NavPoint start = soldier.context.links[landing->link].from;
  return {WaypointsAlong(soldier, danger, {way.begin(), landing}, start), work, landing->link};
}

}  // namespace enfilade
