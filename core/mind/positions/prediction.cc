#include "core/mind/positions/prediction.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr size_t kMostPredictedPoints = 500;
// The quarry got out of sight somehow, so this much ground is crossed whether it is in view or not.
constexpr float kHeadStartMeters = 3;
// A watcher is trusted to notice a crouching body this far away, and to this side of its heading.
constexpr float kWatchMeters = 35;
constexpr float kWatchCosine = 0.6F;
constexpr float kUnderfootMeters = 2;

// The weights for picking a point to search, as meters of travel.
constexpr float kAlongHeadingMeters = 8;
constexpr float kShareOfQuarrysTravel = 0.4F;
constexpr float kSplitMeters = 12;

struct Watcher {
  Vec3 feet{0};
  Vec2 heading{0};
};

using Watchers = FixedVector<Watcher, 5>;

Watchers WatchersNear(const Soldier& soldier, Vec3 center) {
  Watchers watchers;
  watchers.push_back({soldier.position(), FacingDirection(soldier.self.facing_degrees)});
  // The blackboard holds only friends, so its order reveals nothing about enemies.
  soldier.blackboard.ForEachNear(center, kWatchMeters, [&](const Teammate& teammate) {
    if (teammate.slot != soldier.self.slot && !watchers.full())
      watchers.push_back({teammate.at.position, teammate.heading});
  });
  return watchers;
}

bool IsWatched(const Soldier& soldier, const Watchers& watchers, PointId point) {
  const Vec3 feet = soldier.terrain()[point].at.position;
  return std::ranges::any_of(watchers, [&](const Watcher& watcher) {
    const float meters = Distance(watcher.feet, feet);
    if (meters > kWatchMeters) return false;
    if (meters > kUnderfootMeters &&
        Dot(Flat(feet - watcher.feet), watcher.heading) < kWatchCosine * meters)
      return false;
    return soldier.IsClear(Raised(watcher.feet, kBakedEyeMeters),
                           Raised(feet, kBakedCrouchedHeadMeters));
  });
}

void SpreadFrom(const Soldier& soldier, PredictedPoint from, std::vector<PredictedPoint>& points) {
  const Terrain& terrain = soldier.terrain();
  const auto spread = [&](PointId to, float step_meters, const auto& is_open) {
    uint32_t& index = soldier.workspace.tactical_search.spare_index()[to];
    const float meters = from.meters + step_meters;
    if (index < points.size() && points[index].point == to) {
      points[index].meters = std::min(points[index].meters, meters);
    } else if (points.size() < kMostPredictedPoints && is_open()) {
      index = points.size();
      points.push_back({to, meters});
    }
  };
  for (const TacticalEdge& edge : terrain.EdgesOf(from.point)) {
    spread(edge.to, edge.meters, [&] {
      return soldier.faction.overlay.shut.empty() ||
             soldier.CanWalk(terrain[from.point].at, terrain[edge.to].at.position);
    });
  }
  for (const LinkEdge& edge : soldier.context.ai.link_edges.From(from.point)) {
    const Link& link = soldier.context.links[edge.link];
    spread(edge.to, edge.walk_meters + link.seconds * soldier.archetype.body.run_speed,
           [&] { return link.IsOpen(soldier.context.rules, soldier.faction.overlay); });
  }
}

}  // namespace

void RuleOut(PointId point, Prediction& prediction) {
  std::vector<PredictedPoint>& points = prediction.points;
  const auto found = std::ranges::find(points, point, &PredictedPoint::point);
  if (found != points.end()) found->dropped = true;
}

Prediction BeginPrediction(const Soldier& soldier, const Contact& quarry) {
  const std::optional<NavPoint> ground = soldier.navmesh().Nearest(quarry.position, 2);
  if (!ground) return {};
  const PointId point = soldier.PointNear(*ground);
  if (point == kNoPoint) return {};
  return {{{.point = point}}};
}

void UpdatePrediction(const Soldier& soldier, float reach_meters, Prediction& prediction) {
  std::vector<PredictedPoint>& points = prediction.points;
  if (points.empty()) return;
  // The table is never cleared. A stale entry is one whose point does not point back.
  std::vector<uint32_t>& index_by_point = soldier.workspace.tactical_search.spare_index();
  index_by_point.resize(soldier.terrain().size());
  for (uint32_t i = 0; i < points.size(); ++i) index_by_point[points[i].point] = i;

  const Watchers watchers =
      WatchersNear(soldier, soldier.terrain()[points.front().point].at.position);
  for (size_t i = 0; i < points.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    if (points[i].dropped || points[i].meters > std::max(reach_meters, kHeadStartMeters)) continue;
    points[i].dropped = IsWatched(soldier, watchers, points[i].point);
    if (std::exchange(points[i].reached, true)) continue;
    if (!points[i].dropped || points[i].meters < kHeadStartMeters)
      SpreadFrom(soldier, points[i], points);
  }
}

std::optional<PointId> PickPredictedPoint(const Soldier& soldier, const Contact& quarry,
                                          const Prediction& prediction) {
  std::vector<Vec3>& claims = soldier.workspace.claims;
  claims.clear();
  soldier.blackboard.ForEachTargeting(quarry.track, [&](const Teammate& teammate) {
    if (teammate.slot != soldier.self.slot)
      claims.push_back(teammate.announcement.destination.position);
  });

  const Vec2 heading = ClampLength(quarry.appearance.velocity, 1);
  constexpr float kOnwardMeters = 4;  // So that it does not keep turning back.
  const Vec2 own_way = Normalized(soldier.self.velocity);
  std::optional<PointId> best;
  float best_score = -kInfinity;
  for (const PredictedPoint& predicted : prediction.points) {
    const Vec3 position = soldier.terrain()[predicted.point].at.position;
    if (!predicted.possible() || (soldier.zone && !soldier.zone->Contains(position))) continue;
    float room_meters = kSplitMeters;
    for (const Vec3 claim : claims) room_meters = std::min(room_meters, Distance(claim, position));
    const float along = Dot(heading, Normalized(Flat(position - quarry.position)));
    const float onward = Dot(own_way, Normalized(Flat(position - soldier.position())));
    const float score = kAlongHeadingMeters * along + kOnwardMeters * onward + 2 * room_meters -
                        kShareOfQuarrysTravel * predicted.meters -
                        Distance(soldier.position(), position);
    if (score <= best_score) continue;
    best_score = score;
    best = predicted.point;
  }
  return best;
}

}  // namespace enfilade
