// Weapon definitions as the tick reads them. weapon_definitions.proto says what each field means.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/random.h"

namespace enfilade {

// Weapon times are fractional ticks, so that rates of fire do not depend on the tick rate.

using WeaponId = uint16_t;

struct WeaponRules {
  std::string name;
  float shot_interval_ticks = 1;
  bool automatic = true;
  float range_meters = 0;
  int magazine = 1;
  float reload_ticks = 0;
  int reserve_rounds = 0;
  int pellets = 1;
  float spread_degrees = 0;
  float aimed_spread_factor = 1;
  float sound_meters = 0;
  float near_miss_meters = 0;
};

struct CurvePoint {
  float meters = 0;
  float chance = 0;
};

// How accuracy recovers against a target that shows itself from cover.
struct CoverRamp {
  float worst = 0;
  float best = 1;
  float seconds_to_best = 0;
};

struct AccuracyRules {
  std::vector<CurvePoint> curve;  // Not empty, and in order of strictly rising distance.
  float multiplier = 1;
  float additive = 0;
  float standing = 1;
  float running = 1;
  float rolling = 1;
  float while_running = 1;
  float blind_fire = 1;
  CoverRamp cover_ramp;
};

struct WeaponSkillRules {
  std::string name;
  WeaponId weapon = 0;
  std::string animation_type;
  float aim_ticks = 0;
  Range<float> sequence_delay_ticks;
  Range<int> bursts_per_sequence;
  Range<int> auto_burst_shots;
  Range<float> auto_burst_delay_ticks;
  float single_burst_chance = 0;
  Range<int> single_burst_shots;
  Range<float> single_shot_interval_ticks;
  Range<float> single_burst_delay_ticks;
  int max_shooters_per_target = 0;
  int damage_to_players = 0;
  int damage_to_props = 0;
  float cover_ramp_rewind = 1;
  AccuracyRules accuracy;
};

}  // namespace enfilade
