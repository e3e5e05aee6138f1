#include "core/mind/combat/gaze.h"

#include "core/base/trig.h"
#include "core/mind/combat/fire_control.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// For this long after a report of its target, the soldier looks that way.
constexpr float kFreshWordSeconds = 2;

void Watch(MutableSoldier& soldier, Watching watching) {
  soldier.activity.ongoing.watching = watching;
  soldier.looking = true;
}

void FaceLevel(float facing_degrees, Intent& intent) {
  intent.facing_degrees = WrapDegrees(facing_degrees);
  intent.pitch_degrees = 0;
}

void FacePoint(MutableSoldier& soldier, Vec3 point) {
  const Vec3 line = point - soldier.self.eye;
  soldier.intent.facing_degrees = FacingOf(Flat(line));
  // Pitch changes slowly, so it is worked out only in a thought, and for a shot.
  if (soldier.activity.thought_tick == soldier.now() ||
      (soldier.intent.fire && soldier.self.may_fire))
    soldier.intent.pitch_degrees = PitchOf(line);
}

bool IsWorthAGlance(const Soldier& soldier, const Contact& disturbance, float turn_degrees) {
  const float rested_seconds =
      soldier.rate().Seconds(soldier.now() - soldier.mind.gaze.glance_until);
  const bool in_view = turn_degrees < soldier.archetype.vision.combat.direct.horizontal_degrees / 2;
  const bool near = Distance(disturbance.position, soldier.position()) <
                    soldier.archetype.habits.near_sound_meters;
  if (soldier.SeesTarget() || soldier.intent.fire) {
    if (in_view || rested_seconds < soldier.archetype.habits.combat_glance_seconds) return false;
    // In a fight, a shooter draws a glance only if he hits or is close.
    return disturbance.source == Source::kShotAt &&
           (near || soldier.IsNews(soldier.mind.beliefs.hurt_tick));
  }
  if (disturbance.source != Source::kHeard) return true;
  return near || (soldier.target == nullptr &&
                  rested_seconds > soldier.archetype.habits.sound_glance_seconds);
}

bool HasFreshWordOfTarget(const Soldier& soldier) {
  return soldier.target != nullptr && soldier.target->source != Source::kSeen &&
         soldier.now() - soldier.target->tick < soldier.Ticks(kFreshWordSeconds);
}

void GlanceAtDisturbance(MutableSoldier& soldier) {
  const Contact* disturbance = soldier.mind.beliefs.Disturbance(soldier.last_turn + 1);
  Gaze& gaze = soldier.mind.gaze;
  if (disturbance == nullptr || soldier.now() < gaze.glance_until) return;

  const float facing = FacingOf(Flat(disturbance->position - soldier.position()));
  const float turn = std::abs(TurnDegrees(soldier.self.facing_degrees, facing));
  if (!IsWorthAGlance(soldier, *disturbance, turn)) return;
  const float turn_ticks = turn / std::max(soldier.archetype.body.turn_degrees_per_tick, 0.1F);
  gaze.glance_point = disturbance->aim_point();
  gaze.glance_until = soldier.now() + static_cast<Tick>(turn_ticks) +
                      soldier.Ticks(soldier.archetype.habits.glance_seconds);
}

}  // namespace

void LookAt(MutableSoldier& soldier, Vec3 point) {
  soldier.activity.ongoing.look_point = point;
  Watch(soldier, Watching::kPoint);
}

void LookAlongWeapon(MutableSoldier& soldier) { Watch(soldier, Watching::kAimPoint); }

void LookTowards(MutableSoldier& soldier, float facing_degrees, float degrees_per_second) {
  FaceLevel(facing_degrees, soldier.intent);
  soldier.activity.ongoing.turn_degrees = degrees_per_second * soldier.rate().tick_seconds();
  Watch(soldier, Watching::kBearing);
}

void LookAround(MutableSoldier& soldier) {
  const float speed = soldier.archetype.habits.look_around_degrees_per_second *
                      (soldier.self.slot % 2 == 0 ? 1.0F : -1.0F);
  LookTowards(soldier, soldier.self.facing_degrees + speed * soldier.rate().tick_seconds(), speed);
}

void SettleGaze(MutableSoldier& soldier) {
  Gaze& gaze = soldier.mind.gaze;
  // An enemy has just come into view, so the glance ends.
  if (soldier.IsNews(soldier.mind.beliefs.news_tick)) {
    gaze.glance_until = std::min(gaze.glance_until, soldier.now());
  }
  if (soldier.ignores_glances) return;

  GlanceAtDisturbance(soldier);
  if (soldier.now() < gaze.glance_until) {
    LookAt(soldier, gaze.glance_point);
    soldier.ThinkAgainBy(gaze.glance_until);
  } else if (!soldier.looking && (soldier.SeesTarget() || HasFreshWordOfTarget(soldier))) {
    Watch(soldier, Watching::kTarget);
  }
}

void TurnHead(MutableSoldier& soldier) {
  const OngoingActions& ongoing = soldier.activity.ongoing;
  Intent& intent = soldier.intent;
  const bool just_chosen = soldier.looking;
  switch (ongoing.watching) {
    case Watching::kWayAhead:
      if (intent.move != Vec2(0)) FaceLevel(FacingOf(intent.move), intent);
      break;
    case Watching::kBearing:
      if (!just_chosen) FaceLevel(intent.facing_degrees + ongoing.turn_degrees, intent);
      break;
    case Watching::kPoint:
      if (just_chosen || soldier.self.velocity != Vec2(0)) FacePoint(soldier, ongoing.look_point);
      break;
    case Watching::kAimPoint:
      FacePoint(soldier, intent.aim_point);
      break;
    case Watching::kTarget:
      FacePoint(soldier, ExpectedAimPoint(soldier, *soldier.target));
      break;
  }
}

}  // namespace enfilade
