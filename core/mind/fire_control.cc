#include "core/mind/fire_control.h"

#include "core/mind/gaze.h"
#include "core/mind/soldier.h"

namespace enfilade {
namespace {

// The lane widens from the muzzle to the target, as misses do, and goes on past it.
constexpr float kLaneAtMuzzleMeters = 0.55F;
constexpr float kLaneAtTargetMeters = 1.7F;
constexpr float kLaneOvershootMeters = 15;
constexpr float kLaneHalfHeightMeters = 1.6F;

constexpr float kLullSeconds = 1.5F;

// Firing at the wall that a target went behind is fine. Firing at one's own doorpost is not.
bool CanReachLastKnownPlace(const Soldier& soldier, Vec3 aim_point) {
  constexpr float kLeastShare = 0.7F;
  const Vec3 eye = soldier.self.eye;
  return soldier.IsClear(eye, eye + (aim_point - eye) * kLeastShare);
}

// Empty if it has a shot.
std::string_view ReasonToHoldFire(Soldier& soldier, const Contact& contact, Tick blind_fire_ticks) {
  const Vec3 aim_point = soldier.intent.aim_point;
  const WeaponRules& weapon = soldier.weapon();
  if (DistanceSquared(soldier.self.eye, aim_point) > Square(weapon.range_meters)) {
    return "the target is out of range";
  }
  if (!contact.visible && soldier.now() - contact.tick > blind_fire_ticks) {
    return "the target has been hidden for too long";
  }
  // Between shots the last answer stands, which saves most of these tests.
  FireControl& control = soldier.mind.fire_control;
  if (soldier.self.may_fire) {
    if (!contact.visible && !CanReachLastKnownPlace(soldier, aim_point))
      return "a wall is in the way";
    control.lane_blocked =
        FriendInLane(soldier.board, soldier.self.slot, soldier.self.eye, aim_point);
  }
  return control.lane_blocked ? "a friend is in the lane" : "";
}

void ClaimTurn(Soldier& soldier, Track target) {
  FireControl& control = soldier.mind.fire_control;
  control.firing_since = std::min(control.firing_since, soldier.now());
  const int most_shooters = soldier.archetype.weapon_skill->max_shooters_per_target;
  if (most_shooters == 0) return;
  soldier.requests.shots.push_back(
      {soldier.self.faction, target, control.firing_since, soldier.self.slot, most_shooters});
}

}  // namespace

void Aim(Soldier& soldier, const Contact& contact) {
  Intent& intent = soldier.intent;
  intent.aim = true;
  intent.aim_point = contact.aim_point();
  // Bodies move between deciding and firing.
  if (contact.visible)
    intent.aim_point += Lift(contact.appearance.velocity * soldier.rate().tick_seconds());
  LookAt(soldier, intent.aim_point);
  soldier.mind.fire_control.aimed_tick = soldier.now();
}

bool Engage(Soldier& soldier, const Contact& contact, Tick blind_fire_ticks) {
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

void TendWeapon(Soldier& soldier) {
  if (!soldier.armed()) return;
  FireControl& control = soldier.mind.fire_control;
  if (!soldier.intent.fire) control.firing_since = kNever;
  if (soldier.now() - control.aimed_tick < soldier.Ticks(kLullSeconds)) return;
  const WeaponRules& weapon = soldier.weapon();
  soldier.intent.reload = 2 * soldier.self.rounds < weapon.magazine;
}

bool FriendInLane(const Board& board, Slot shooter, Vec3 muzzle, Vec3 aim_point) {
  const float range = std::max(FlatDistance(muzzle, aim_point), 0.1F);
  const Vec3 per_meter = (aim_point - muzzle) / range;
  const Vec3 end = aim_point + per_meter * kLaneOvershootMeters;
  const float widest = 2 * kLaneAtTargetMeters;

  bool found = false;
  board.ForEachAlong(muzzle, end, widest, [&](const Teammate& teammate) {
    const Vec3 offset = Raised(teammate.at.position, 1) - muzzle;
    const float along = Dot(Flat(offset), Flat(per_meter));
    if (teammate.slot == shooter || along <= 0) return;
    const float half_width = Lerp(kLaneAtMuzzleMeters, kLaneAtTargetMeters, along / range);
    found |= std::abs(Cross(Flat(per_meter), Flat(offset))) < half_width &&
             std::abs(offset.y - per_meter.y * along) < kLaneHalfHeightMeters;
  });
  return found;
}

}  // namespace enfilade
