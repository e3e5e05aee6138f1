#include "core/mind/positions/search.h"

#include "core/base/trig.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// A choice trades meters of travel against staleness. Full staleness is worth this many.
constexpr float kStalenessMeters = 300;
// Shorter legs would have the soldier dither; the noise keeps searches from repeating.
constexpr float kIdealLegMeters = 25;
constexpr float kNoiseMeters = 15;
// From indoors it goes to the next room, and finishes a storey before it takes the stairs.
constexpr float kIndoorsMeters = 20;
constexpr float kStoreyMetersPerMeter = 3;
constexpr float kNeverSeenMeters = 40;
constexpr float kOtherSideMeters = 150;

constexpr float kCrossOffMeters = 14;
// A room is not searched by a look through its door or its window.
constexpr float kCrossOffIndoorsMeters = 4;

struct Choice {
  uint32_t landmark = 0;
  float score = -kInfinity;
};

bool IsIndoors(const Soldier& soldier, NavPoint point) {
  return soldier.regions()[soldier.regions().RegionOf(point)].indoors;
}

Choice BestLandmarkNear(const Soldier& soldier, const SearchArea& area, Vec3 center, float reach) {
  const std::vector<Landmark>& landmarks = soldier.context.level.landmarks();
  const bool is_indoors = IsIndoors(soldier, soldier.here());
  Random dice = soldier.Dice("search");
  Choice best;
  soldier.context.ai.landmarks.ForEachNear(Flat(center), reach, [&](const auto& point) {
    if (!soldier.MayGoToIsland(point.kind)) return;
    const NavPoint& landmark = landmarks[point.id].point;
    const float leg = Distance(landmark.position, soldier.position());
    if (leg < 2 || Distance(landmark.position, area.center) > area.radius_meters) return;
    const Tick searched = soldier.faction.searched_ticks[point.id];
    const float staleness =
        Clamp01(soldier.SecondsSince(searched) / area.stale_seconds) * kStalenessMeters +
        (searched == kLongAgo ? kNeverSeenMeters : 0);
    const float rise = std::abs(landmark.position.y - soldier.position().y);
    float score = staleness + (is_indoors && IsIndoors(soldier, landmark)
                                   ? kIndoorsMeters - leg / 2 - kStoreyMetersPerMeter * rise
                                   : kNoiseMeters * dice.Unit() - std::abs(leg - kIdealLegMeters));
    const bool is_on_other_side = Dot(Flat(landmark.position - area.center), area.side) < 0;
    if (is_on_other_side) score -= kOtherSideMeters;
    if (score > best.score) best = {point.id, score};
  });
  return best;
}

}  // namespace

std::optional<NavPoint> PickPlaceToSearch(MutableSoldier& soldier, const SearchArea& area) {
  // A stale place nearby cannot be beaten by a far one, and is much quicker to find.
  Choice best;
  if (area.radius_meters > 2 * kIdealLegMeters) {
    best = BestLandmarkNear(soldier, area, soldier.position(), kIdealLegMeters + kNoiseMeters);
  }
  if (best.score < kStalenessMeters + kNeverSeenMeters - kIdealLegMeters) {
    best = BestLandmarkNear(soldier, area, area.center, area.radius_meters);
  }
  if (best.score == -kInfinity) return std::nullopt;
  soldier.requests.marks.push_back({soldier.self.faction, best.landmark});
  return soldier.context.level.landmarks()[best.landmark].point;
}

std::optional<NavPoint> NearestLandmark(const Soldier& soldier, Vec3 point, float reach_meters) {
  const auto island = static_cast<uint32_t>(soldier.navmesh().IslandOf(soldier.self.polygon));
  std::optional<NavPoint> nearest;
  float least = kInfinity;
  soldier.context.ai.landmarks.ForEachNear(Flat(point), reach_meters, [&](const auto& entry) {
    const NavPoint& landmark = soldier.context.level.landmarks()[entry.id].point;
    const float distance = DistanceSquared(landmark.position, point);
    if (entry.kind != island || distance >= least) return;
    least = distance;
    nearest = landmark;
  });
  return nearest;
}

void CrossOffWhatIsInView(MutableSoldier& soldier) {
  if (!soldier.IsDue(1)) return;
  const Vec2 here = Flat(soldier.position());
  const Vec2 heading = FacingDirection(soldier.self.facing_degrees);
  soldier.context.ai.landmarks.ForEachNear(here, kCrossOffMeters, [&](const auto& point) {
    const bool just_seen =
        soldier.now() - soldier.faction.searched_ticks[point.id] < soldier.Ticks(5);
    if (just_seen || Dot(point.position - here, heading) < 0) return;
    const NavPoint& landmark = soldier.context.level.landmarks()[point.id].point;
    if (IsIndoors(soldier, landmark) &&
        (soldier.regions().RegionOf(landmark) != soldier.region() ||
         Distance(landmark.position, soldier.position()) > kCrossOffIndoorsMeters))
      return;
    if (!soldier.IsClear(soldier.self.eye, Raised(landmark.position, 1))) return;
    soldier.requests.marks.push_back({soldier.self.faction, point.id});
  });
}

}  // namespace enfilade
