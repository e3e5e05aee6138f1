#include "core/mind/combat/fire_control.h"

#include "core/mind/combat/gaze.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// The lane widens from the muzzle to the target, as misses do, and goes on past it.
constexpr float kLaneAtMuzzleMeters = 0.42F;
constexpr float kLaneOvershootMeters = 15;
constexpr float kLaneHalfHeightMeters = 1.6F;

// While it holds its fire for a friend, it looks again this often.
constexpr float kBlockedLaneSeconds = 0.15F;

// Firing at the wall that a target went behind is fine. Firing at one's own doorpost is not.
bool CanReachLastKnownPlace(const Soldier& soldier, Vec3 aim_point) {
  constexpr float kLeastShare = 0.7F;
  const Vec3 eye = soldier.self.eye;
  return soldier.IsClear(eye, eye + (aim_point - eye) * kLeastShare);
}

// With a friend near the lane it first holds its fire, in the hope of a better place. After that it
// aims low, so that its misses go into the ground.
void CheckLane(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point, FireControl& control) {
  control.lane_blocked = FriendInLane(soldier, muzzle, aim_point, LaneWidth::kWithMisses);
  control.crowded_since =
      control.lane_blocked ? std::min(control.crowded_since, soldier.now()) : kNever;
  if (soldier.now() - control.crowded_since <
          soldier.Ticks(soldier.archetype.habits.lane_patience_seconds) ||
      soldier.weapon().pellets > 1)
    return;
  control.lane_blocked = FriendInLane(soldier, muzzle, aim_point, LaneWidth::kHitsOnly);
}

// Empty if the soldier has a shot.
std::string_view ReasonToHoldFire(MutableSoldier& soldier, const Contact& contact,
                                  Tick blind_fire_ticks) {
  const Vec3 aim_point = soldier.intent.aim_point;
  const WeaponRules& weapon = soldier.weapon();
  if (DistanceSquared(soldier.self.eye, aim_point) > Square(weapon.range_meters)) {
    return "the target is out of range";
  }
  if (!contact.visible && soldier.now() - contact.seen_tick > blind_fire_ticks) {
    return "the target has been hidden for too long";
  }
  // Between shots the last answer stands, which saves most of these tests.
  FireControl& control = soldier.mind.fire_control;
  if (soldier.self.may_fire) {
    if (!contact.visible && !CanReachLastKnownPlace(soldier, aim_point))
      return "a wall is in the way";
    if (!control.lane_blocked || soldier.IsDue(kBlockedLaneSeconds))
      CheckLane(soldier, soldier.self.eye, aim_point, control);
  }
  soldier.intent.aim_low = control.crowded_since != kNever;
  return control.lane_blocked ? "a friend is in the lane" : "";
}

void ClaimTurn(MutableSoldier& soldier, Track target) {
  FireControl& control = soldier.mind.fire_control;
  control.firing_since = std::min(control.firing_since, soldier.now());
  const int most_shooters = soldier.self.weapon_skill->max_shooters_per_target;
  if (most_shooters == 0) return;
  soldier.requests.shots.push_back(
      {soldier.self.faction, target, control.firing_since, soldier.self.slot, most_shooters});
}

}  // namespace

void Aim(MutableSoldier& soldier, const Contact& contact) {
  Intent& intent = soldier.intent;
  intent.aim = true;
  intent.aim_point = contact.aim_point();
  // Bodies move between deciding and firing.
  if (contact.visible)
    intent.aim_point += Lift(contact.appearance.velocity * soldier.rate().tick_seconds());
  LookAt(soldier, intent.aim_point);
  soldier.mind.fire_control.aimed_tick = soldier.now();
}

bool Engage(MutableSoldier& soldier, const Contact& contact, Tick blind_fire_ticks) {
  Aim(soldier, contact);
  Intent& intent = soldier.intent;
  const std::string_view held = ReasonToHoldFire(soldier, contact, blind_fire_ticks);
  intent.fire = held.empty() && !soldier.self.reloading;
  if (intent.fire) ClaimTurn(soldier, contact.track);

  if (soldier.why != nullptr) {
    const std::string_view firing = contact.visible ? "firing at the target" : "firing blind";
    soldier.why->trigger = held.empty() ? firing : held;
    if (soldier.self.reloading) soldier.why->trigger = "reloading";
  }
  return held.empty();
}

bool FireAt(MutableSoldier& soldier, Vec3 muzzle, Vec3 point, std::string_view reason) {
  Intent& intent = soldier.intent;
  FireControl& control = soldier.mind.fire_control;
  intent.aim = true;
  intent.aim_point = point;
  control.aimed_tick = soldier.now();
  LookAt(soldier, point);
  if (soldier.self.may_fire)
    control.lane_blocked = FriendInLane(soldier, muzzle, point, LaneWidth::kWithMisses);

  intent.fire = !control.lane_blocked && !soldier.self.reloading;
  if (intent.fire) ClaimTurn(soldier, soldier.mind.target.track);
  if (soldier.why != nullptr)
    soldier.why->trigger = control.lane_blocked ? "a friend is in the lane" : reason;
  return !control.lane_blocked;
}

void FireBlind(MutableSoldier& soldier, Vec3 muzzle, Vec3 point) {
  soldier.intent.blind_fire = true;
  soldier.intent.muzzle = muzzle;
  FireAt(soldier, muzzle, point, "pinned, and firing blind");
}

void TendWeapon(MutableSoldier& soldier) {
  if (!soldier.armed()) return;
  FireControl& control = soldier.mind.fire_control;
  if (!soldier.intent.fire) control.firing_since = kNever;
  if (!soldier.intent.aim) control.crowded_since = kNever;
  if (soldier.now() - control.aimed_tick < soldier.Ticks(soldier.archetype.habits.lull_seconds))
    return;
  const WeaponRules& weapon = soldier.weapon();
  soldier.intent.reload |= 2 * soldier.self.rounds < weapon.magazine;
}

bool FriendInLane(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point, LaneWidth width) {
  const bool wide = width == LaneWidth::kWithMisses;
  const float range = std::max(FlatDistance(muzzle, aim_point), 0.1F);
  const Vec3 per_meter = (aim_point - muzzle) / range;
  const float length = range + (wide ? kLaneOvershootMeters : 0);
  // Friends take a step between the blackboard's tick and the bullet's.
  const float at_muzzle =
      kLaneAtMuzzleMeters + soldier.archetype.body.run_speed * soldier.rate().tick_seconds();
  const float at_target = wide ? soldier.archetype.habits.lane_meters : at_muzzle;

  bool found = false;
  soldier.blackboard.ForEachAlong(
      muzzle, muzzle + per_meter * length, 2 * at_target, [&](const Teammate& teammate) {
        const Vec3 offset = Raised(teammate.at.position, 1) - muzzle;
        const float along = Dot(Flat(offset), Flat(per_meter));
        if (found || teammate.slot == soldier.self.slot || along <= 0 || along > length) return;
        if (std::abs(Cross(Flat(per_meter), Flat(offset))) >
            Lerp(at_muzzle, at_target, along / range))
          return;
        if (std::abs(offset.y - per_meter.y * along) > kLaneHalfHeightMeters) return;
        // A friend beyond the target may be behind a wall, and so be safe.
        found = along < range ||
                soldier.IsClear(muzzle, Raised(teammate.at.position, kBakedHeadMeters));
      });
  return found;
}

}  // namespace enfilade
