#include "core/mind/combat/firing_places.h"

#include <algorithm>

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr int kMostFiringPlacesChecked = 10;
// Two places count as one bearing if a shot at one passes this near the other.
constexpr float kOneBearingMeters = 1.2F;
// He would rather fire from cover than step into the open.
constexpr float kOpenGroundMeters = 1.5F;

void GatherWaysOut(const Soldier& soldier, Vec3 threat, float spread_meters,
                   std::vector<Prospect>& prospects) {
  const Vec2 to_me = Normalized(Flat(soldier.position() - threat));
  const CoverMap& covers = soldier.covers();
  covers.grid().ForEachNear(Flat(threat), spread_meters, [&](const auto& entry) {
    const CoverSpot& spot = covers[entry.id];
    if (Dot(spot.facing, to_me) <= 0) return;
    prospects.push_back(
        {.at = spot.fire, .cover = entry.id, .score = Distance(spot.fire.position, threat)});
  });
  const Terrain& terrain = soldier.terrain();
  terrain.grid().ForEachNear(Flat(threat), spread_meters, [&](const auto& entry) {
    const NavPoint& at = terrain[entry.id].at;
    prospects.push_back(
        {.at = at, .point = entry.id, .score = Distance(at.position, threat) + kOpenGroundMeters});
  });
}

}  // namespace

FiringPlaces FindFiringPlaces(const Soldier& soldier, Vec3 threat, float spread_meters) {
  std::vector<Prospect>& prospects = soldier.workspace.prospects;
  prospects.clear();
  GatherWaysOut(soldier, threat, spread_meters, prospects);
  std::ranges::sort(prospects, {}, [](const Prospect& one) {
    return std::tuple(one.score, one.point, one.cover);
  });

  const Vec3 eye = soldier.self.eye;
  const auto hides = [&](const Prospect& one) {
    return one.cover != kNoCover ||
           !soldier.IsClear(eye, Raised(one.at.position, kBakedCrouchedHeadMeters));
  };
  if (std::ranges::none_of(prospects, hides)) return {};

  FiringPlaces places;
  int checked = 0;
  for (const Prospect& prospect : prospects) {
    if (places.full() || checked == kMostFiringPlacesChecked) break;
    const Vec3 head = Raised(prospect.at.position, kBakedEyeMeters);
    const Vec3 bearing = Normalized(head - eye);
    const auto is_merged = [&](Vec3 place) {
      return Length(Cross(bearing, place - eye)) < kOneBearingMeters;
    };
    if (prospect.score > spread_meters + kOpenGroundMeters ||
        std::ranges::any_of(places, is_merged))
      continue;
    ++checked;
    // Ground on this side of his wall is not his to fire from.
    if (soldier.IsClear(eye, head) && soldier.CanWalk(prospect.at, threat)) places.push_back(head);
  }
  return places;
}

}  // namespace enfilade
