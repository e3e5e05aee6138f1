#include "core/mind/rooms/thresholds.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/positions/openings.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kStrideFromOpeningMeters = 1;
constexpr float kShoulderToShoulderMeters = 0.95F;
constexpr float kDoorwayAimMeters = 1.3F;
constexpr float kShoulderMeters = 0.4F;

bool IsClearOf(const std::vector<Vec3>& taken, Vec3 place, float meters) {
  return std::ranges::none_of(taken, [&](Vec3 other) { return Distance(other, place) < meters; });
}

}  // namespace

Threshold::Threshold(const Soldier& soldier, OpeningId opening, RegionId room)
    : soldier_(soldier),
      opening_(soldier.regions().opening(opening)),
      room_(room),
      inward_(opening_.Into(room)),
      middle_(soldier.navmesh()
                  .Nearest(opening_.at, opening_.width_meters + 1)
                  .value_or(soldier.regions()[room].middle)),
      front_(soldier.navmesh().Slide(middle_, -inward_ * kStrideFromOpeningMeters, {})),
      inside_(soldier.navmesh().Slide(middle_, inward_ * kStrideFromOpeningMeters, {})) {}

Vec3 Threshold::aim_point() const {
  return Raised(middle_.position + Lift(inward_ * 0.3F), kDoorwayAimMeters);
}

const DoorPoly* Threshold::door() const { return soldier_.faction.overlay.DoorOver(middle_.poly); }

float Threshold::AsideOf(Vec3 place) const {
  return Cross(inward_, Flat(place - middle_.position));
}

NavPoint Threshold::Step(NavPoint from, float aside, float inward) const {
  return soldier_.Walk(from, Perpendicular(inward_) * aside + inward_ * inward).end;
}

std::vector<NavPoint> Threshold::StackPlaces(size_t count, Vec3 from, const Contact* enemy) const {
  // In metres of distance from the opening.
  constexpr float kCostOfEachOnlooker = 3;
  constexpr float kGainOfOtherHand = 2;
  constexpr float kCostOfEnemysSight = 20;
  constexpr float kCostOfCrossing = 3;
  const RegionMap& regions = soldier_.regions();
  const std::array onlookers = {Step(inside_, 0, 4), Step(inside_, 2, 2.5F),
                                Step(inside_, -2, 2.5F)};
  struct Spot {
    NavPoint at;
    float cost;
  };
  std::vector<Spot> spots;
  for (int column = -8; column <= 8; ++column) {
    for (const float inward : {0.3F, -0.3F, -1.0F, -2.0F, -3.0F, -4.0F}) {
      const float aside = 0.5F * static_cast<float>(column);
      const NavPoint at = Step(front_, aside, inward);
      const RegionId region = regions.RegionOf(at);
      if (region != opening_.Beyond(room_) && (region == room_ || regions[region].is_room()))
        continue;
      const OpeningOffset offset = OffsetFrom(opening_, at.position);
      float cost = Distance(at.position, middle_.position) + offset.depth / 2 +
                   (offset.aside < 0.5F ? kCostOfEachOnlooker : 0);
      for (const NavPoint& onlooker : onlookers) {
        if (!soldier_.context.level.bvh().Occluded(Raised(onlooker.position, kBakedEyeMeters),
                                                   Raised(at.position, kBakedHeadMeters)))
          cost += kCostOfEachOnlooker;
      }
      if (IsExposedTo(soldier_, enemy, at)) cost += kCostOfEnemysSight;
      if (enemy != nullptr && AsideOf(at.position) * AsideOf(from) < 0) cost += kCostOfCrossing;
      spots.push_back({at, cost});
    }
  }

  std::vector<NavPoint> places;
  while (places.size() < count && !spots.empty()) {
    const auto cost = [&](const Spot& spot) {
      const bool other_hand =
          places.size() == 1 && AsideOf(spot.at.position) * AsideOf(places[0].position) < 0;
      return spot.cost - (other_hand ? kGainOfOtherHand : 0);
    };
    places.push_back(std::ranges::min(spots, {}, cost).at);
    std::erase_if(spots, [&](const Spot& spot) {
      return Distance(spot.at.position, places.back().position) < kShoulderToShoulderMeters;
    });
  }
  return places;
}

NavPoint Threshold::SlicePlace(Vec3 from) const {
  constexpr float kAbreastMeters = 0.5F;
  constexpr float kBackMeters = 0.7F;
  return Step(front_, std::copysign(kAbreastMeters, AsideOf(from)), -kBackMeters);
}

NavPoint Threshold::ThrowPlace(Vec3 from) const {
  return Step(front_, std::copysign(opening_.width_meters / 2 + 0.2F, AsideOf(from)), -0.3F);
}

std::optional<NavPoint> Threshold::EntryPlace(Vec3 from, const std::vector<Vec3>& taken) const {
  constexpr float kWantedAsideMeters = 2.6F;
  constexpr float kElbowRoomMeters = 1.2F;
  const float across = AsideOf(from) > 0 ? -1 : 1;
  std::optional<NavPoint> best;
  float least = kInfinity;
  for (int column = -6; column <= 6; ++column) {
    for (const float inward : {-0.2F, 0.6F, 1.5F, 2.5F}) {
      const NavPoint at = Step(inside_, 0.5F * static_cast<float>(column), inward);
      const float aside = AsideOf(at.position);
      const float cost = std::abs(std::abs(aside) - kWantedAsideMeters) + inward / 2 +
                         (aside * across < 0 ? 1.0F : 0.0F) +
                         (IsInOpening(soldier_.regions(), at) ? 3.0F : 0.0F);
      if (cost >= least || soldier_.regions().RegionOf(at) != room_ ||
          !IsClearOf(taken, at.position, kElbowRoomMeters))
        continue;
      least = cost;
      best = at;
    }
  }
  return best;
}

bool IsExposedTo(const Soldier& soldier, const Contact* enemy, NavPoint place) {
  return enemy != nullptr && IsSeenFrom(soldier, enemy->position,
                                        Raised(place.position, kBakedHeadMeters), kShoulderMeters);
}

std::optional<NavPoint> StepOutOfSight(const Soldier& soldier, Vec3 threat) {
  const float range = Distance(soldier.position(), threat);
  for (const float meters : {1.0F, 2.0F, 3.0F}) {
    for (int eighth = 0; eighth < 8; ++eighth) {
      const NavPoint place =
          soldier.Walk(soldier.here(), FacingDirection(45.0F * eighth) * meters).end;
      if (Distance(place.position, threat) > range - kShoulderMeters &&
          !IsSeenFrom(soldier, threat, Raised(place.position, kBakedHeadMeters), kShoulderMeters))
        return place;
    }
  }
  return std::nullopt;
}

std::vector<PointId> PointsOf(const Soldier& soldier, RegionId region) {
  const Box& bounds = soldier.regions()[region].bounds;
  const Terrain& terrain = soldier.terrain();
  std::vector<PointId> points;
  terrain.grid().ForEachNear(Flat(bounds.center()), Length(Flat(bounds.size())) / 2 + 0.1F,
                             [&](const PointGrid::Point& point) {
                               if (soldier.regions().RegionOf(terrain[point.id].at) == region)
                                 points.push_back(point.id);
                             });
  return points;
}

std::optional<NavPoint> FindGuardPlace(const Soldier& soldier, RegionId room, OpeningId watched,
                                       float range_meters) {
  // In metres away from the range that it likes.
  constexpr float kCostOfBeingInLine = 6;
  constexpr float kCostOfCrowding = 8;
  constexpr float kCostOfEachMeterWalked = 0.25F;
  constexpr float kOffLineMeters = 0.7F;
  constexpr float kFriendsRoomMeters = 2;
  constexpr float kFarthestMoveMeters = 12;
  const RegionMap& regions = soldier.regions();
  const Opening& opening = regions.opening(watched);
  const Vec3 mark = Raised(opening.at + Lift(opening.Into(room) * 0.4F), kDoorwayAimMeters);
  std::vector<Vec3> claims;
  soldier.blackboard.ForEachNear(soldier.position(), 2 * kFarthestMoveMeters,
                                 [&](const Teammate& one) {
                                   if (one.slot != soldier.self.slot)
                                     claims.push_back(one.announcement.destination.position);
                                 });

  std::optional<NavPoint> best;
  float least = kInfinity;
  soldier.terrain().grid().ForEachNear(
      Flat(soldier.position()), kFarthestMoveMeters, [&](const auto& point) {
        const NavPoint at = soldier.terrain()[point.id].at;
        if (regions.RegionOf(at) != room || !soldier.MayStandAt(at.position)) return;
        float cost = std::abs(Distance(at.position, opening.at) - range_meters) +
                     kCostOfEachMeterWalked * Distance(at.position, soldier.position()) +
                     (IsClearOf(claims, at.position, kFriendsRoomMeters) ? 0 : kCostOfCrowding) +
                     (IsInOpening(regions, at) ? kCostOfBeingInLine : 0);
        for (const OpeningId id : regions[room].openings) {
          if (OffsetFrom(regions.opening(id), at.position).aside < kOffLineMeters)
            cost += id == watched ? kCostOfBeingInLine : kCostOfBeingInLine / 4;
        }
        if (cost >= least || !soldier.IsClear(Raised(at.position, kBakedEyeMeters), mark)) return;
        least = cost;
        best = at;
      });
  return best;
}

}  // namespace enfilade
