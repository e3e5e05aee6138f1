#include "core/world/weapons/accuracy.h"

namespace enfilade {
namespace {

float MotionFactor(const AccuracyRules& rules, Motion motion) {
  if (motion == Motion::kRolling) return rules.rolling;
  return motion == Motion::kRunning ? rules.running : rules.standing;
}

}  // namespace

float RampAfter(const CoverRamp& ramp, float exposed_seconds) {
  if (exposed_seconds >= ramp.seconds_to_best) return ramp.best;
  return Lerp(ramp.worst, ramp.best, exposed_seconds / ramp.seconds_to_best);
}

float ChanceToHit(const AccuracyRules& rules, const ShotConditions& conditions) {
  const float by_distance = CurveAt(rules.curve, conditions.distance_meters);
  const float motion = MotionFactor(rules, conditions.target_motion);
  const float chance =
      Clamp01((by_distance * motion * rules.multiplier + rules.additive) * conditions.ability);
  const float running = conditions.shooter_running ? rules.while_running : 1;
  const float blind = conditions.blind ? rules.blind_fire : 1;
  return chance * conditions.cover_ramp * running * blind * conditions.composure;
}

}  // namespace enfilade
