// Weapon definitions as the tick reads them. weapon_definitions.proto says what each field means.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/ids.h"
#include "core/base/random.h"

namespace enfilade {

// Weapon times are fractional ticks, so that rates of fire do not depend on the tick rate.

inline constexpr int kNoProjectile = -1;

struct FalloffRules {
  float start_meters = kInfinity;
  float end_meters = kInfinity;
  float least = 1;

  float ShareAt(float meters) const {
    if (meters <= start_meters) return 1;
    if (meters >= end_meters) return least;
    return Lerp(1, least, (meters - start_meters) / (end_meters - start_meters));
  }
};

struct BloomRules {
  float degrees_per_shot = 0;
  float most_degrees = 0;
  float recovery_degrees_per_tick = 0;
};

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
  std::array<float, 4> zone_factors = {1, 1, 1, 1};  // By BodyZone.
  FalloffRules falloff;
  BloomRules bloom;
  float switch_ticks = 0;
  int projectile = kNoProjectile;  // An index into Rules::projectiles.
  std::optional<WeaponId> parent;  // The one that it extends.
  // The weapon skill for an AI that picks it up: the first that fires it, with rolled aim before
  // tracked; or else that of the weapon that it extends.
  int usual_skill = kNoWeaponSkillIndex;

  int capacity() const { return magazine + reserve_rounds; }
};

struct CurvePoint {
  float meters = 0;
  float chance = 0;
};

// Linear between the points, and flat outside them.
inline float CurveAt(std::span<const CurvePoint> curve, float meters) {
  if (meters <= curve.front().meters) return curve.front().chance;
  for (size_t i = 1; i < curve.size(); ++i) {
    const CurvePoint& near = curve[i - 1];
    const CurvePoint& far = curve[i];
    if (meters > far.meters) continue;
    return Lerp(near.chance, far.chance, (meters - near.meters) / (far.meters - near.meters));
  }
  return curve.back().chance;
}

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

struct TrackingRules {
  float lag_seconds = 0;
  float radians_per_second = 0;  // The spring's own frequency.
  float damping = 0;
  float anticipation = 0;
  float first_error_degrees = 0;
  float settle_seconds = 0;
  float steady_error_degrees = 0;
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
  bool tracked = false;
  TrackingRules tracking;
  float preference = 1;
  float blast_margin_meters = 0;
};

struct DifficultyRules {
  std::string name;
  float reaction_factor = 1;
  float accuracy_factor = 1;
  float aim_error_factor = 1;
  float burst_pause_factor = 1;
  std::optional<int> attention;
  std::vector<std::string> without_skills;
  int max_shooters_per_player = 0;
};

}  // namespace enfilade
