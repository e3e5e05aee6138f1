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
constexpr float kBlockedLaneSeconds = 0.1F;

// Firing at the wall that a target went behind is fine. Firing at one's own doorpost is not.
bool CanReachLastKnownPlace(const Soldier& soldier, Vec3 aim_point) {
  constexpr float kLeastShare = 0.7F;
  const Vec3 eye = soldier.self.eye;
  return soldier.IsClear(eye, eye + (aim_point - eye) * kLeastShare);
}

// The bullets that could strike a friend: those on their way to the aim point, or only those that
// pass wide and fly on.
enum class LaneWidth : uint8_t { kNone, kMisses, kHits };

LaneWidth NarrowestLaneWithFriend(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point) {
  const float range = std::max(FlatDistance(muzzle, aim_point), 0.1F);
  const Vec3 per_meter = (aim_point - muzzle) / range;
  const float length = range + kLaneOvershootMeters;
  // Friends take a step between the blackboard's tick and the bullet's.
  const float at_muzzle =
      kLaneAtMuzzleMeters + soldier.archetype.body.run_speed * soldier.rate().tick_seconds();
  const float at_target = soldier.archetype.habits.lane_meters;
  const float widest =
      std::max(at_muzzle, std::min(Lerp(at_muzzle, at_target, length / range), 2 * at_target));
  LaneWidth found = LaneWidth::kNone;
  soldier.blackboard.ForEachAlong(
      muzzle, muzzle + per_meter * length, widest, [&](Vec3 feet, const Slot& slot) {
        const Vec3 offset = Raised(feet, 1) - muzzle;
        const float along = Dot(Flat(offset), Flat(per_meter));
        if (along <= 0 || along > length) return;
        const float aside = std::abs(Cross(Flat(per_meter), Flat(offset)));
        if (aside > Lerp(at_muzzle, at_target, along / range)) return;
        if (std::abs(offset.y - per_meter.y * along) > kLaneHalfHeightMeters ||
            slot == soldier.self.slot)
          return;
        if (along < range) {
          found = std::max(found, aside <= at_muzzle ? LaneWidth::kHits : LaneWidth::kMisses);
        } else if (found == LaneWidth::kNone &&
                   soldier.IsClear(muzzle, Raised(feet, kBakedHeadMeters))) {
          found = LaneWidth::kMisses;  // A friend beyond the target is safe if he is behind a wall.
        }
      });
  return found;
}

// With a friend near the lane it first holds its fire, in the hope of a better place. After that it
// aims low, so that its misses go into the ground.
void CheckLane(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point, FireControl& control) {
  const LaneWidth crowded = NarrowestLaneWithFriend(soldier, muzzle, aim_point);
  control.checked_tick = soldier.now();
  control.crowded_since =
      crowded == LaneWidth::kNone ? kNever : std::min(control.crowded_since, soldier.now());
  const bool patient = soldier.now() - control.crowded_since <
                       soldier.Ticks(soldier.archetype.habits.lane_patience_seconds);
  control.lane_blocked = crowded == LaneWidth::kHits || (crowded == LaneWidth::kMisses &&
                                                         (patient || soldier.weapon().pellets > 1));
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
  FireControl& control = soldier.activity.fire_control;
  if (soldier.self.may_fire) {
    if (!contact.visible && !CanReachLastKnownPlace(soldier, aim_point))
      return "a wall is in the way";
    if (!control.lane_blocked ||
        soldier.now() - control.checked_tick >= soldier.Ticks(kBlockedLaneSeconds))
      CheckLane(soldier, soldier.self.eye, aim_point, control);
  }
  soldier.intent.aim_low = control.crowded_since != kNever;
  return control.lane_blocked ? "a friend is in the lane" : "";
}

void ClaimTurn(MutableSoldier& soldier, Track target) {
  FireControl& control = soldier.activity.fire_control;
  control.firing_since = std::min(control.firing_since, soldier.now());
  const int most_shooters = soldier.self.weapon_skill->max_shooters_per_target;
  if (most_shooters == 0) return;
  soldier.requests.shots.push_back(
      {soldier.self.faction, target, control.firing_since, soldier.self.slot, most_shooters});
}

void PointWeapon(MutableSoldier& soldier, Vec3 point) {
  soldier.intent.aim = true;
  soldier.intent.aim_point = point;
  soldier.activity.fire_control.aimed_tick = soldier.now();
}

// Only the target is followed between thoughts, so to follow anyone else takes a thought a tick.
void BeginAiming(MutableSoldier& soldier, const Contact& contact, Gunwork gunwork) {
  const bool is_target = &contact == soldier.target;
  soldier.activity.ongoing.gunwork = is_target ? gunwork : Gunwork::kNone;
  if (!is_target) soldier.ThinkAgainBy(soldier.now() + 1);
  PointWeapon(soldier, ExpectedAimPoint(soldier, contact));
  LookAlongWeapon(soldier);
}

bool PullTriggerOn(MutableSoldier& soldier, const Contact& contact, Tick blind_fire_ticks) {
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

bool PullTriggerOnPoint(MutableSoldier& soldier, Vec3 muzzle) {
  Intent& intent = soldier.intent;
  FireControl& control = soldier.activity.fire_control;
  if (soldier.self.may_fire) control.lane_blocked = FriendInLane(soldier, muzzle, intent.aim_point);
  intent.fire = !control.lane_blocked && !soldier.self.reloading;
  if (intent.fire) ClaimTurn(soldier, soldier.target != nullptr ? soldier.target->track : kNoTrack);
  return !control.lane_blocked;
}

}  // namespace

Vec3 ExpectedAimPoint(const Soldier& soldier, const Contact& contact) {
  if (!contact.visible) return contact.aim_point();
  // It was seen a moment ago, and bodies move between deciding and firing.
  constexpr float kLongestLeadSeconds = 0.25F;
  const float seconds = std::min(soldier.SecondsSince(contact.tick - 1), kLongestLeadSeconds);
  return contact.aim_point() + Lift(contact.appearance.velocity * seconds);
}

void Aim(MutableSoldier& soldier, const Contact& contact) {
  BeginAiming(soldier, contact, Gunwork::kAimAtTarget);
}

bool Engage(MutableSoldier& soldier, const Contact& contact, Tick blind_fire_ticks) {
  BeginAiming(soldier, contact, Gunwork::kEngageTarget);
  soldier.activity.ongoing.blind_fire_ticks = blind_fire_ticks;
  return PullTriggerOn(soldier, contact, blind_fire_ticks);
}

bool FireAt(MutableSoldier& soldier, Vec3 muzzle, Vec3 point, std::string_view reason) {
  soldier.activity.ongoing.gunwork = Gunwork::kFireAtPoint;
  PointWeapon(soldier, point);
  LookAlongWeapon(soldier);
  const bool clear = PullTriggerOnPoint(soldier, muzzle);
  if (soldier.why != nullptr) soldier.why->trigger = clear ? reason : "a friend is in the lane";
  return clear;
}

void FireBlind(MutableSoldier& soldier, Vec3 muzzle, Vec3 point) {
  soldier.intent.blind_fire = true;
  soldier.intent.muzzle = muzzle;
  FireAt(soldier, muzzle, point, "pinned, and firing blind");
}

void CarryOnShooting(MutableSoldier& soldier) {
  const OngoingActions& ongoing = soldier.activity.ongoing;
  const Intent& intent = soldier.intent;
  if (ongoing.gunwork == Gunwork::kNone || !soldier.armed()) return;
  if (ongoing.gunwork == Gunwork::kFireAtPoint) {
    PullTriggerOnPoint(soldier, intent.blind_fire ? intent.muzzle : soldier.self.eye);
  } else {
    PointWeapon(soldier, ExpectedAimPoint(soldier, *soldier.target));
    if (ongoing.gunwork == Gunwork::kEngageTarget)
      PullTriggerOn(soldier, *soldier.target, ongoing.blind_fire_ticks);
  }
  if (!intent.fire) soldier.activity.fire_control.firing_since = kNever;
}

void TendWeapon(MutableSoldier& soldier) {
  if (!soldier.armed()) return;
  FireControl& control = soldier.activity.fire_control;
  if (!soldier.intent.fire) control.firing_since = kNever;
  if (!soldier.intent.aim) control.crowded_since = kNever;
  if (soldier.now() - control.aimed_tick < soldier.Ticks(soldier.archetype.habits.lull_seconds))
    return;
  const WeaponRules& weapon = soldier.weapon();
  soldier.intent.reload |= 2 * soldier.self.rounds < weapon.magazine;
}

bool FriendInLane(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point) {
  return NarrowestLaneWithFriend(soldier, muzzle, aim_point) != LaneWidth::kNone;
}

}  // namespace enfilade
