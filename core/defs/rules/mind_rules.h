// Definitions of senses and decisions, as the tick reads them. mind_definitions.proto says what
// each field means.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/ticks.h"

namespace enfilade {

struct ConeRules {
  float horizontal_degrees = 0;  // Full widths.
  float vertical_degrees = 0;
  float cos_half_horizontal = 1;
  float sin_half_vertical = 0;
  float range_meters = 0;
  float acquire_seconds = 0;
};

struct ConePair {
  ConeRules direct;
  ConeRules peripheral;
};

struct VisionRules {
  ConePair ambient;
  ConePair preoccupied;
  ConePair combat;
  float drain_seconds = 1;
  Tick memory_ticks = 0;
  float uncertainty_meters_per_second = 0;
  int attention = 1;
  float smoke_limit = 1;
  float grenade_hearing_meters = 0;
  float grenade_call_meters = 0;
};

struct HearingRules {
  bool fears_neutrals = false;
  float acuity = 1;
  float bearing_error_degrees = 0;
  float distance_error = 0;
  float masking_factor = 1;
  Tick masking_ticks = 0;
};

struct SuppressionRules {
  float per_bullet = 0;
  float drain_per_tick = 0;
  float accuracy = 1;
  float pin_level = 1;
};

struct ReportRules {
  float range_meters = 0;
  Tick delay_ticks = 0;
};

struct HabitRules {
  float skill_margin = 0;
  Tick skill_return_ticks = 0;
  float on_edge_seconds = 0;
  float look_around_degrees_per_second = 0;
  float glance_seconds = 0;
  float combat_glance_seconds = 0;
  float sound_glance_seconds = 0;
  float near_sound_meters = 0;
  float lull_seconds = 0;
  float lane_patience_seconds = 0;
  float lane_meters = 0;
};

struct TargetingRules {
  std::string name;
  Tick period_ticks = 1;
  Tick stale_ticks = 0;
  float min_meters = 0;
  float max_meters = 0;  // Greater than min_meters.
  float distance_weight = 0;
  float visibility_weight = 0;
  float sticky_factor = 0;
  float player_weight = 0;
  float last_shot_me_weight = 0;
  float targeting_me_weight = 0;
  float close_range_bonus = 0;
  float close_range_meters = 0;
  float relative_distance_weight = 0;
  float relative_search_meters = 0;
  float relative_dog_pile_weight = 0;
  float vuln_weight_standing = 0;
  float vuln_weight_run = 0;
  float vuln_weight_aim_move = 0;
  float vuln_weight_roll = 0;
  float vuln_weight_cover = 0;
  float vuln_weight_peek = 0;
  float vuln_weight_blind_fire_cover = 0;
  float preferred_target_weight = 0;
  float in_melee_bonus = 0;
};

enum class RiskMode : uint8_t { kTable, kExact };

struct BehaviorRules {
  std::string name;
  float target_attract_meters = 0;
  float enemy_repel_meters = 0;
  float friend_repel_meters = 0;
  float target_visibility_weight = 0;
  float cover_weight = 0;
  float cover_move_meters = 0;
  float cover_exclude_meters = 0;
  float cover_sticky_factor = 0;
  float flank_front = 0;
  float flank_side = 0;
  float flank_rear = 0;
  float open_move_meters = 0;
  float range_weight = 0;
  float enemy_distance_weight = 0;
  float spacing_weight = 0;
  float nearness_weight = 0;
  float turning_back_weight = 0;
  float route_safety_weight = 0;
  float partial_cover_weight = 0;
  float other_threats_weight = 0;
  float lane_weight = 0;
  float dead_friend_weight = 0;
  float exposure_weight = 0;
  float overlook_weight = 0;
  float choke_weight = 0;
  float opening_weight = 0;
  float grenade_weight = 0;
  float pinned_weight = 0;
  float crossfire_weight = 0;
  float firing_point_weight = 0;
  float switch_margin = 0;
  float risk_cost = 0;
  float threat_movement_meters = 0;
  float lane_crossing_cost = 0;
  float choice_seconds = 0;
  float closing_seconds = 0;
  float pressing_range_factor = 0;
  float pressing_caution_factor = 0;
  float dead_friend_meters = 0;
  Tick hold_ticks = 0;
  Tick press_after_ticks = 0;
  RiskMode risk_mode = RiskMode::kTable;
};

}  // namespace enfilade
