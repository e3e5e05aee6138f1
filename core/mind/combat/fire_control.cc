#include "core/mind/combat/fire_control.h"

#include "core/mind/combat/gaze.h"
#include "core/mind/combat/launching.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// The lane widens from the muzzle to the target, as misses do, and goes on past it.
constexpr float kLaneAtMuzzleMeters = 0.42F;
constexpr float kLaneOvershootMeters = 15;
constexpr float kLaneHalfHeightMeters = 1.6F;

// While it holds its fire for a friend, it looks again this often.
constexpr float kBlockedLaneSeconds = 0.1F;

bool FiresProjectiles(const Soldier& soldier) {
  return soldier.armed() && soldier.weapon().projectile != kNoProjectile;
}

// Firing at the wall that a target went behind is fine. Firing at one's own doorpost is not.
bool CanReachLastKnownPlace(const Soldier& soldier, Vec3 aim_point) {
  constexpr float kLeastShare = 0.7F;
  const Vec3 eye = soldier.self.eye;
  return soldier.IsClear(eye, eye + (aim_point - eye) * kLeastShare);
}

// The bullets that could strike a friend, or a neutral in view: those on their way to the aim
// point, or only those that pass wide and fly on.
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
  const auto weigh = [&](Vec3 feet, const Slot& slot) {
    const Vec3 offset = Raised(feet, 1) - muzzle;
    const float along = Dot(Flat(offset), Flat(per_meter));
    // A weapon that is held out from cover may end inside a friend who stands there.
    if (along <= -kLaneAtMuzzleMeters || along > length) return;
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
  };
  soldier.blackboard.ForEachAlong(muzzle, muzzle + per_meter * length, widest, weigh);
  for (const Vec3 feet : soldier.neutrals) weigh(feet, kNoSlot);
  return found;
}

// With a friend near the lane it first holds its fire, in the hope of a better place. After that it
// aims low, so that its misses go into the ground. That takes a single bullet, and rolled aim.
void CheckLane(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point, FireControl& control) {
  const LaneWidth crowded = NarrowestLaneWithFriend(soldier, muzzle, aim_point);
  control.checked_tick = soldier.now();
  control.crowded_since =
      crowded == LaneWidth::kNone ? kNever : std::min(control.crowded_since, soldier.now());
  const bool patient = soldier.now() - control.crowded_since <
                       soldier.Ticks(soldier.archetype.habits.lane_patience_seconds);
  const bool can_aim_low =
      soldier.weapon().pellets == 1 && !FiresProjectiles(soldier) && !soldier.tracks_aim();
  control.lane_blocked =
      crowded == LaneWidth::kHits || (crowded == LaneWidth::kMisses && (patient || !can_aim_low));
}

// Why it may not fire along a lane that is free of friends, or empty if it may.
std::string_view FaultOfShot(const Soldier& soldier, Vec3 muzzle) {
  if (!FiresProjectiles(soldier)) return "";
  return FaultOfLaunch(soldier, soldier.magazine(), muzzle, soldier.intent.aim_point);
}

// Only an explanation needs the exact reason.
std::string_view ReasonOfBlockedLane(const Soldier& soldier, Vec3 muzzle) {
  const std::string_view fault = soldier.why != nullptr ? FaultOfShot(soldier, muzzle) : "";
  if (HasGivenUpOnGlass(soldier)) return "its bullets do not get through";
  if (!fault.empty()) return fault;
  return soldier.neutrals.empty() ? "a friend is in the lane"
                                  : "a friend or a neutral is in the lane";
}

// It sees its bullets stop short, and after a burst of that it holds its fire.
void WatchForGlass(const Soldier& soldier, const Contact& contact, FireControl& control) {
  if (!contact.visible || !IsBehindGlass(soldier, soldier.self.eye, soldier.intent.aim_point)) {
    control.wasted_shots = 0;
  } else if (HasGivenUpOnGlass(soldier)) {
    control.lane_blocked = true;
  } else if (!control.lane_blocked &&
             static_cast<uint8_t>(soldier.self.rounds) != control.rounds_seen) {
    ++control.wasted_shots;
  }
  control.rounds_seen = static_cast<uint8_t>(soldier.self.rounds);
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
        soldier.now() - control.checked_tick >= soldier.Ticks(kBlockedLaneSeconds)) {
      CheckLane(soldier, soldier.self.eye, aim_point, control);
      control.lane_blocked =
          control.lane_blocked || !FaultOfShot(soldier, soldier.self.eye).empty();
      if (soldier.context.rules.has_glass) WatchForGlass(soldier, contact, control);
    }
  }
  soldier.intent.aim_low = control.crowded_since != kNever;
  return control.lane_blocked ? ReasonOfBlockedLane(soldier, soldier.self.eye) : "";
}

void ClaimTurn(MutableSoldier& soldier, const Contact* target) {
  FireControl& control = soldier.activity.fire_control;
  control.firing_since = std::min(control.firing_since, soldier.now());
  const int most_shooters = MostShooters(soldier, target);
  if (most_shooters == 0) return;
  soldier.requests.shots.push_back({soldier.self.faction,
                                    target != nullptr ? target->track : kNoTrack,
                                    control.firing_since, soldier.self.slot, most_shooters});
}

void PointWeapon(MutableSoldier& soldier, Vec3 point) {
  soldier.intent.aim = true;
  soldier.intent.aim_point = point;
  soldier.activity.fire_control.aimed_tick = soldier.now();
}

void PointWeaponAt(MutableSoldier& soldier, const Contact& contact) {
  const Vec3 point = ExpectedAimPoint(soldier, contact);
  PointWeapon(soldier, FiresProjectiles(soldier)
                           ? ProjectileAimPoint(soldier, soldier.magazine(), contact, point)
                           : point);
}

// Only the target is followed between thoughts, so to follow anyone else takes a thought a tick.
void BeginAiming(MutableSoldier& soldier, const Contact& contact, Gunwork gunwork) {
  const bool is_target = &contact == soldier.target;
  soldier.activity.ongoing.gunwork = is_target ? gunwork : Gunwork::kNone;
  if (!is_target) soldier.ThinkAgainBy(soldier.now() + 1);
  PointWeaponAt(soldier, contact);
  LookAlongWeapon(soldier);
}

bool PullTriggerOn(MutableSoldier& soldier, const Contact& contact, Tick blind_fire_ticks) {
  Intent& intent = soldier.intent;
  const std::string_view held = ReasonToHoldFire(soldier, contact, blind_fire_ticks);
  intent.fire = held.empty() && !soldier.self.reloading;
  if (intent.fire) ClaimTurn(soldier, &contact);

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
  if (soldier.self.may_fire) {
    control.lane_blocked =
        FriendInLane(soldier, muzzle, intent.aim_point) || !FaultOfShot(soldier, muzzle).empty();
  }
  intent.fire = !control.lane_blocked && !soldier.self.reloading;
  if (intent.fire) ClaimTurn(soldier, soldier.target);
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

void AimAt(MutableSoldier& soldier, Vec3 point) {
  PointWeapon(soldier, point);
  LookAlongWeapon(soldier);
}

bool Engage(MutableSoldier& soldier, const Contact& contact, Tick blind_fire_ticks) {
  BeginAiming(soldier, contact, Gunwork::kEngageTarget);
  soldier.activity.ongoing.blind_fire_ticks = blind_fire_ticks;
  return PullTriggerOn(soldier, contact, blind_fire_ticks);
}

bool FireAt(MutableSoldier& soldier, Vec3 muzzle, Vec3 point, std::string_view reason) {
  soldier.activity.ongoing.gunwork = Gunwork::kFireAtPoint;
  // A burst that is meant to keep a hidden target down is better aimed at him, or at his cover.
  const Contact* target = soldier.target;
  if (FiresProjectiles(soldier) && target != nullptr && !target->visible &&
      Distance(point, target->position) < SafeBurstMeters(soldier, soldier.magazine()))
    point = ProjectileAimPoint(soldier, soldier.magazine(), *target, point);
  PointWeapon(soldier, point);
  LookAlongWeapon(soldier);
  const bool clear = PullTriggerOnPoint(soldier, muzzle);
  if (soldier.why != nullptr)
    soldier.why->trigger = clear ? reason : ReasonOfBlockedLane(soldier, muzzle);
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
    PointWeaponAt(soldier, *soldier.target);
    if (ongoing.gunwork == Gunwork::kEngageTarget)
      PullTriggerOn(soldier, *soldier.target, ongoing.blind_fire_ticks);
  }
  if (!intent.fire) soldier.activity.fire_control.firing_since = kNever;
}

int MostShooters(const Soldier& soldier, const Contact* target) {
  if (!soldier.armed()) return 0;
  const int of_weapon = soldier.self.weapon_skill->max_shooters_per_target;
  const bool is_player = target != nullptr && target->appearance.is_player;
  const int of_difficulty = is_player ? soldier.self.difficulty->max_shooters_per_player : 0;
  return of_weapon > 0 && of_difficulty > 0 ? std::min(of_weapon, of_difficulty)
                                            : of_weapon + of_difficulty;
}

bool IsInLull(const Soldier& soldier) {
  return soldier.now() - soldier.activity.fire_control.aimed_tick >=
         soldier.Ticks(soldier.archetype.habits.lull_seconds);
}

void TendWeapon(MutableSoldier& soldier) {
  if (!soldier.armed()) return;
  Intent& intent = soldier.intent;
  FireControl& control = soldier.activity.fire_control;
  // The shot was judged from where its eyes are now, and in ducking it would fire into its cover.
  const float eye_meters = soldier.self.eye.y - soldier.position().y;
  if (intent.crouch && FiresProjectiles(soldier) &&
      eye_meters > soldier.archetype.body.crouch_height_meters)
    intent.fire = false;
  if (!intent.fire) control.firing_since = kNever;
  if (!intent.aim) control.crowded_since = kNever;
  if (IsInLull(soldier)) intent.reload |= soldier.IsMagazineBelow(0.5F);
}

bool IsBehindGlass(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point) {
  return soldier.context.rules.has_glass && !soldier.airspace().IsOpen(muzzle, aim_point) &&
         soldier.IsClear(muzzle, aim_point);
}

bool HasGivenUpOnGlass(const Soldier& soldier) {
  constexpr int kMostWastedShots = 6;
  return soldier.activity.fire_control.wasted_shots >= kMostWastedShots;
}

float ExpectedHitChance(const Soldier& soldier, float meters) {
  if (!soldier.armed() || meters > soldier.weapon().range_meters) return 0;
  const AccuracyRules& accuracy = soldier.self.weapon_skill->accuracy;
  return Clamp01(CurveAt(accuracy.curve, meters) * accuracy.multiplier + accuracy.additive);
}

bool FriendInLane(const Soldier& soldier, Vec3 muzzle, Vec3 aim_point) {
  return NarrowestLaneWithFriend(soldier, muzzle, aim_point) != LaneWidth::kNone;
}

}  // namespace enfilade
