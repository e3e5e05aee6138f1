#include "core/mind/rooms/tossing.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr int kTossesTried = 24;
constexpr Range<float> kTossPitchDegrees = {-15, 20};
constexpr Range<float> kTossSpeed = {3, 12};
constexpr float kTossAsideMeters = 0.45F;
constexpr float kTossMarginMeters = 0.5F;

// A friend who is on his way somewhere will be there by the burst.
bool WouldHurtFriend(const Soldier& soldier, const Toss& toss, float blast_meters, Vec3 burst) {
  if (blast_meters == 0) return false;
  const float reach = blast_meters + kTossMarginMeters;
  const auto is_reached = [&](Vec3 feet) {
    return soldier.airspace().BlastShare(burst, reach, feet, kBakedHeadMeters) > 0;
  };
  const RegionId room = soldier.context.level.IndoorRegionAt(burst);
  bool hurts = is_reached(toss.shelter) || std::ranges::any_of(soldier.neutrals, is_reached);
  soldier.blackboard.ForEachNear(burst, 3 * reach, [&](const Teammate& teammate) {
    hurts = hurts || (teammate.slot != soldier.self.slot &&
                      (soldier.regions().RegionOf(teammate.at) == room ||
                       is_reached(teammate.announcement.destination.position)));
  });
  return hurts;
}

}  // namespace

std::optional<Vec3> FindToss(const Soldier& soldier, const Toss& toss) {
  const Rules& rules = soldier.context.rules;
  const ProjectileRules& kind = rules.ProjectileInSlot(soldier.archetype, toss.grenade_slot);
  const float fastest = rules.grenades[soldier.archetype.grenades[toss.grenade_slot]].throw_speed;
  const RegionId room = soldier.context.level.IndoorRegionAt(toss.mark);
  const Airspace air = soldier.airspace();
  Random dice = soldier.Dice("toss");
  std::optional<Vec3> best;
  float least = kInfinity;
  for (int tried = 0; tried < kTossesTried; ++tried) {
    const Vec2 way = Flat(toss.opening - soldier.position()) + dice.InDisc(kTossAsideMeters);
    const float pitch = dice.In(kTossPitchDegrees);
    const Vec3 velocity = Lift(Normalized(way) * CosDegrees(pitch), SinDegrees(pitch)) *
                          std::min(dice.In(kTossSpeed), fastest);
    Flight flight{soldier.self.eye, velocity};
    ArcRecord record{{flight.position}};
    for (Tick tick = 0; tick < kind.fuse_ticks && !flight.resting; ++tick) {
      air.Advance(kind, flight);
      if (soldier.why != nullptr) record.points.push_back(flight.position);
    }
    const float miss = Distance(flight.position, toss.mark);
    if (miss >= least) {
      record.rejection = "another would burst nearer the mark";
    } else if (soldier.context.level.IndoorRegionAt(flight.position) != room) {
      record.rejection = "it would not burst in the room";
    } else if (WouldHurtFriend(soldier, toss, kind.blast_meters, flight.position)) {
      record.rejection = "a friend would be in the blast";
    } else {
      least = miss;
      best = velocity;
    }
    if (soldier.why != nullptr) soldier.why->arcs.push_back(std::move(record));
  }
  return best;
}

}  // namespace enfilade
