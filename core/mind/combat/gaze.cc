#include "core/mind/combat/gaze.h"

#include "core/base/trig.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// For this long after a report of its target, the soldier looks that way.
constexpr float kFreshWordSeconds = 2;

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
           (near || soldier.mind.beliefs.hurt_tick == soldier.now());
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
  const Contact* disturbance = soldier.mind.beliefs.Disturbance(soldier.now());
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
  const Vec3 line = point - soldier.self.eye;
  soldier.intent.facing_degrees = FacingOf(Flat(line));
  soldier.intent.pitch_degrees = PitchOf(line);
  soldier.looking = true;
}

void LookTowards(MutableSoldier& soldier, float facing_degrees) {
  soldier.intent.facing_degrees = WrapDegrees(facing_degrees);
  soldier.intent.pitch_degrees = 0;
  soldier.looking = true;
}

void LookAround(MutableSoldier& soldier) {
  const float turn =
      soldier.archetype.habits.look_around_degrees_per_second * soldier.rate().tick_seconds();
  LookTowards(soldier, soldier.self.facing_degrees + (soldier.self.slot % 2 == 0 ? turn : -turn));
}

void SettleGaze(MutableSoldier& soldier) {
  Gaze& gaze = soldier.mind.gaze;
  // An enemy has just come into view, so the glance ends.
  if (soldier.mind.beliefs.news_tick == soldier.now()) {
    gaze.glance_until = std::min(gaze.glance_until, soldier.now());
  }
  if (soldier.ignores_glances) {
    if (!soldier.looking && soldier.intent.move != Vec2(0))
      LookTowards(soldier, FacingOf(soldier.intent.move));
    return;
  }
  GlanceAtDisturbance(soldier);
  if (soldier.now() < gaze.glance_until) {
    LookAt(soldier, gaze.glance_point);
  } else if (soldier.looking) {
    return;
  } else if (soldier.SeesTarget() || HasFreshWordOfTarget(soldier)) {
    LookAt(soldier, soldier.target->aim_point());
  } else if (soldier.intent.move != Vec2(0)) {
    LookTowards(soldier, FacingOf(soldier.intent.move));
  }
}

}  // namespace enfilade
