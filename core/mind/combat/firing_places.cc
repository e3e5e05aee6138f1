#include "core/mind/combat/firing_places.h"

#include <algorithm>

#include "core/mind/navigation/workspace.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr int kMostFiringPlacesChecked = 10;
// Two places count as one bearing if a shot at one passes this near the other.
constexpr float kOneBearingMeters = 1.2F;
// Open ground counts as this much farther, since an enemy would rather fire from cover.
constexpr float kOpenGroundMeters = 1.5F;

void GatherWaysOut(const Soldier& soldier, Vec3 threat, float spread_meters,
                   std::vector<PositionCandidate>& candidates) {
  const Vec2 to_me = Normalized(Flat(soldier.position() - threat));
  const CoverMap& covers = soldier.covers();
  covers.grid().ForEachNear(Flat(threat), spread_meters, [&](const auto& entry) {
    const CoverSpot& spot = covers[entry.id];
    if (Dot(spot.facing, to_me) <= 0) return;
    candidates.push_back(
        {.at = spot.fire, .cover = entry.id, .score = Distance(spot.fire.position, threat)});
  });
  const Terrain& terrain = soldier.terrain();
  terrain.grid().ForEachNear(Flat(threat), spread_meters, [&](const auto& entry) {
    const NavPoint& at = terrain[entry.id].at;
    candidates.push_back(
        {.at = at, .point = entry.id, .score = Distance(at.position, threat) + kOpenGroundMeters});
  });
}

}  // namespace

FiringPlaces FindFiringPlaces(const Soldier& soldier, Vec3 threat, float spread_meters) {
  std::vector<PositionCandidate>& candidates = soldier.workspace.candidates;
  candidates.clear();
  GatherWaysOut(soldier, threat, spread_meters, candidates);
  std::ranges::sort(candidates, {}, [](const PositionCandidate& one) {
    return std::tuple(one.score, one.point, one.cover);
  });

  const Vec3 eye = soldier.self.eye;
  const auto hides = [&](const PositionCandidate& one) {
    return one.cover != kNoCover ||
           !soldier.IsClear(eye, Raised(one.at.position, kBakedCrouchedHeadMeters));
  };
  if (std::ranges::none_of(candidates, hides)) return {};

  FiringPlaces places;
  int checked = 0;
  for (const PositionCandidate& candidate : candidates) {
    if (places.full() || checked == kMostFiringPlacesChecked) break;
    const Vec3 head = Raised(candidate.at.position, kBakedEyeMeters);
    const Vec3 bearing = Normalized(head - eye);
    const auto is_merged = [&](Vec3 place) {
      return Length(Cross(bearing, place - eye)) < kOneBearingMeters;
    };
    if (candidate.score > spread_meters + kOpenGroundMeters ||
        std::ranges::any_of(places, is_merged))
      continue;
    ++checked;
    // The enemy cannot fire from ground that is on the soldier's side of his wall.
    if (soldier.IsClear(eye, head) && soldier.CanWalk(candidate.at, threat)) places.push_back(head);
  }
  return places;
}

}  // namespace enfilade
