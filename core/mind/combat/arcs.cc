#include "core/mind/combat/arcs.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/level/flight.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr Range<float> kThrowPitchDegrees = {8, 62};
// The soldier aims up to this share short, as a grenade bounces on.
constexpr float kMostShortfall = 0.12F;
// This share of the way to the aim point must be free of obstacles.
constexpr float kClearShareOfArc = 0.85F;
constexpr int kChordsOfArc = 5;

const GrenadeRules& KindInSlot(const Soldier& soldier, int grenade_slot) {
  return soldier.context.rules.grenades[soldier.archetype.grenades[grenade_slot]];
}

// The launch velocity of the parabola through `offset` that sets out at this pitch.
std::optional<Vec3> LaunchVelocity(Vec3 offset, float pitch_degrees) {
  const float run = Length(Flat(offset));
  const float slope = SinDegrees(pitch_degrees) / CosDegrees(pitch_degrees);
  const float fall = run * slope - offset.y;
  if (fall <= 0 || run == 0) return std::nullopt;
  const float seconds = std::sqrt(2 * fall / kGravity);
  return Lift(Flat(offset), run * slope) / seconds;
}

// Adds a point to the latest arc of the explanation, if there is one.
void TraceArc(const Soldier& soldier, Vec3 point) {
  if (soldier.why != nullptr) soldier.why->arcs.back().points.push_back(point);
}

// A few long rays rule most arcs out, before any is flown tick by tick.
bool IsArcRoughlyClear(const Soldier& soldier, Vec3 velocity, Vec3 aim_point) {
  const Airspace air = soldier.airspace();
  const Vec3 hand = soldier.self.eye;
  const float whole_seconds = FlatDistance(hand, aim_point) / Length(Flat(velocity));
  Vec3 from = hand;
  for (int chord = 1; chord <= kChordsOfArc; ++chord) {
    const float seconds = whole_seconds * kClearShareOfArc * chord / kChordsOfArc;
    const Vec3 to = hand + Raised(velocity, -kGravity * seconds / 2) * seconds;
    TraceArc(soldier, to);
    if (!air.IsOpen(from, to)) return false;
    from = to;
  }
  return true;
}

// Why the throw is not acceptable, or empty if it is.
std::string_view FaultOfThrow(const Soldier& soldier, const ThrowOrder& order, Vec3 velocity) {
  const ProjectileRules& kind =
      soldier.context.rules.ProjectileInSlot(soldier.archetype, order.grenade_slot);
  const Airspace air = soldier.airspace();
  if (soldier.why != nullptr) soldier.why->arcs.back().points = {soldier.self.eye};
  Flight flight{soldier.self.eye, velocity};
  for (Tick tick = 0; tick < kind.fuse_ticks && !flight.resting; ++tick) {
    air.Advance(kind, flight);
    TraceArc(soldier, flight.position);
  }
  const Vec3 burst = flight.position;
  const Vec3 crouching_chest = Raised(order.mark, kBakedCrouchedHeadMeters * kChestShare);
  if (Distance(burst, order.mark) > order.miss_meters)
    return "it would burst too far from the mark";
  if (kind.blast_meters == 0) return "";
  if (!air.IsOpen(burst, crouching_chest)) return "the mark is sheltered from the burst";
  return EndangersFriend(soldier, order, burst) ? "a friend would be in the blast" : "";
}

void BeginArcRecord(const Soldier& soldier) {
  if (soldier.why != nullptr) soldier.why->arcs.push_back({{soldier.self.eye}});
}

bool EndArcRecord(const Soldier& soldier, std::string_view fault) {
  if (soldier.why != nullptr) soldier.why->arcs.back().rejection = fault;
  return fault.empty();
}

}  // namespace

std::optional<int> StockedSlot(const Rules& rules, const ArchetypeRules& archetype,
                               const Self& self, bool with_blast) {
  for (int slot = 0; slot < std::ssize(self.grenades); ++slot) {
    const ProjectileRules& kind = rules.ProjectileInSlot(archetype, slot);
    if (self.grenades[slot] > 0 && (kind.blast_meters > 0) == with_blast) return slot;
  }
  return std::nullopt;
}

float LongestThrowMeters(const Soldier& soldier, int grenade_slot) {
  return Square(KindInSlot(soldier, grenade_slot).throw_speed) / kGravity;
}

bool EndangersFriend(const Soldier& soldier, const ThrowOrder& order, Vec3 burst) {
  const ProjectileRules& kind =
      soldier.context.rules.ProjectileInSlot(soldier.archetype, order.grenade_slot);
  const float unsafe_meters = kind.blast_meters + order.margin_meters;
  const auto is_too_near = [&](Vec3 feet) { return Distance(feet, burst) < unsafe_meters; };
  if (is_too_near(soldier.position()) || std::ranges::any_of(soldier.neutrals, is_too_near))
    return true;
  const float run_meters =
      soldier.archetype.body.run_speed * soldier.rate().Seconds(kind.fuse_ticks);
  bool endangered = false;
  soldier.blackboard.ForEachNear(burst, unsafe_meters + run_meters, [&](const Teammate& teammate) {
    if (teammate.slot == soldier.self.slot) return;
    const Vec3 from = teammate.at.position;
    const Vec3 to =
        from + ClampLength(teammate.announcement.destination.position - from, run_meters);
    endangered |= Distance(NearestOnSegment(from, to, burst), burst) < unsafe_meters;
  });
  return endangered;
}

std::optional<Vec3> FindArc(const Soldier& soldier, const ThrowOrder& order, int most_arcs) {
  if (soldier.why != nullptr) soldier.why->arcs.clear();
  const float most_speed = KindInSlot(soldier, order.grenade_slot).throw_speed;
  Random dice = soldier.Dice("arc");
  for (int arc = 0; arc < most_arcs; ++arc) {
    const float steepness = (static_cast<float>(arc) + dice.Unit()) / static_cast<float>(most_arcs);
    const Vec3 aside = Lift(dice.InDisc(order.miss_meters / 2));
    const Vec3 short_of =
        Lift(Flat(soldier.position() - order.mark)) * dice.Between(0, kMostShortfall);
    const Vec3 aim_point = order.mark + aside + short_of;
    const std::optional<Vec3> velocity =
        LaunchVelocity(aim_point - soldier.self.eye,
                       Lerp(kThrowPitchDegrees.min, kThrowPitchDegrees.max, steepness));
    if (!velocity || Length(*velocity) > most_speed) continue;
    BeginArcRecord(soldier);
    const std::string_view fault = IsArcRoughlyClear(soldier, *velocity, aim_point)
                                       ? FaultOfThrow(soldier, order, *velocity)
                                       : "something is in the way";
    if (EndArcRecord(soldier, fault)) return velocity;
  }
  return std::nullopt;
}

bool ConfirmArc(const Soldier& soldier, const ThrowOrder& order, Vec3 velocity) {
  BeginArcRecord(soldier);
  return EndArcRecord(soldier, FaultOfThrow(soldier, order, velocity));
}

}  // namespace enfilade
