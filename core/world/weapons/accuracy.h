// The chance that an AI's shot hits.
#pragma once

#include <span>

#include "core/agent/pose.h"
#include "core/defs/rules/weapon_rules.h"

namespace enfilade {

struct ShotConditions {
  float distance_meters = 0;
  Motion target_motion = Motion::kStill;
  bool shooter_running = false;
  float cover_ramp = 1;
  bool blind = false;
  float composure = 1;  // What suppression leaves of the chance.
  float ability = 1;    // The factor of its difficulty.
};

float RampAfter(const CoverRamp& ramp, float exposed_seconds);

float ChanceToHit(const AccuracyRules& rules, const ShotConditions& conditions);

}  // namespace enfilade
