#include "core/base/trig.h"
#include "core/defs/compile/sections.h"
#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"
#include "core/defs/schema/validate.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {
namespace {

void CollectSkillNumbers(const Message& message, const std::string& path, SkillNumbers& numbers) {
  for (const MessageField* field : SetFields(message)) {
    const std::string field_path = FieldPath(path, field->name());
    if (field->message_type() != nullptr) {
      CollectSkillNumbers(message.GetReflection()->GetMessage(message, field), field_path, numbers);
    } else {
      numbers[field_path] = NumberIn(message, *field);
    }
  }
}

BodyRules CompileBody(const v1::CharacterClass& source, TickRate rate) {
  BodyRules body;
  body.radius_meters = source.radius();
  body.height_meters = source.height();
  body.crouch_height_meters = source.crouch_height();
  body.walk_speed = source.walk_speed();
  body.run_speed = source.run_speed();
  body.sprint_speed = source.sprint_speed();
  body.crouch_speed = source.crouch_speed();
  body.roll_speed = source.roll_speed();
  body.roll_ticks = rate.Period(source.roll_time());
  body.turn_degrees_per_tick = source.turn_speed() / rate.hertz;
  body.footstep_meters = source.footstep_radius();
  return body;
}

ConeRules CompileCone(const v1::VisionCone& source) {
  ConeRules cone;
  cone.horizontal_degrees = source.horizontal_angle();
  cone.vertical_degrees = source.vertical_angle();
  cone.cos_half_horizontal = CosDegrees(cone.horizontal_degrees / 2);
  cone.sin_half_vertical = SinDegrees(cone.vertical_degrees / 2);
  cone.range_meters = source.range();
  cone.acquire_seconds = source.acquire_time();
  return cone;
}

VisionRules CompileVision(const v1::Vision& source, TickRate rate) {
  const auto pair = [](const v1::VisionSet& set) -> ConePair {
    return {CompileCone(set.direct()), CompileCone(set.peripheral())};
  };
  VisionRules vision;
  vision.ambient = pair(source.ambient());
  vision.preoccupied = pair(source.preoccupied());
  vision.combat = pair(source.combat());
  vision.drain_seconds = source.drain_time();
  vision.memory_ticks = rate.Ticks(source.memory_time());
  vision.uncertainty_meters_per_second = source.uncertainty_growth();
  vision.attention = source.attention();
  vision.smoke_limit = source.smoke_limit();
  vision.grenade_hearing_meters = source.grenade_hearing_range();
  vision.grenade_call_meters = source.grenade_call_range();
  return vision;
}

StrikeRules CompileStrike(const v1::Strike& source, TickRate rate) {
  return {.reach_meters = static_cast<float>(source.reach()),
          .damage = source.damage(),
          .damage_to_players = source.player_damage(),
          .damage_to_props = source.object_damage(),
          .windup_ticks = rate.Period(source.windup_time()),
          .recovery_ticks = rate.Ticks(source.recovery_time())};
}

HearingRules CompileHearing(const v1::Hearing& source, TickRate rate) {
  HearingRules hearing;
  hearing.acuity = source.acuity();
  hearing.fears_neutrals = source.fears_neutrals();
  hearing.bearing_error_degrees = source.bearing_error();
  hearing.distance_error = source.distance_error();
  hearing.masking_factor = source.masking_factor();
  hearing.masking_ticks = rate.Ticks(source.masking_time());
  return hearing;
}

HabitRules CompileHabits(const v1::Habits& source, TickRate rate) {
  HabitRules habits;
  habits.skill_margin = source.skill_margin();
  habits.skill_return_ticks = rate.Ticks(source.skill_return_time());
  habits.on_edge_seconds = source.on_edge_time();
  habits.look_around_degrees_per_second = source.look_around_speed();
  habits.glance_seconds = source.glance_time();
  habits.combat_glance_seconds = source.combat_glance_interval();
  habits.sound_glance_seconds = source.sound_glance_interval();
  habits.near_sound_meters = source.near_sound_range();
  habits.lull_seconds = source.reload_lull();
  habits.lane_patience_seconds = source.lane_patience();
  habits.lane_meters = source.lane_clearance();
  return habits;
}

SuppressionRules CompileSuppression(const v1::Suppression& source, TickRate rate) {
  SuppressionRules suppression;
  suppression.per_bullet = source.per_bullet();
  suppression.drain_per_tick = source.drain_rate() / rate.hertz;
  suppression.accuracy = source.accuracy();
  suppression.pin_level = source.pin_level();
  return suppression;
}

void CompileLoadout(const v1::Archetype& source, const Rules& rules, ArchetypeRules& out) {
  const auto carry = [&](const std::string& skill) {
    if (skill != kNoWeaponSkill)
      out.weapon_skills.push_back(IndexOfName<WeaponSkillRules>(rules.weapon_skills, skill));
  };
  carry(source.weapon_skill());
  for (const std::string& skill : source.extra_weapon_skills().names()) carry(skill);
  const bool armed = !out.weapon_skills.empty();
  out.tracks_aim = armed && rules.weapon_skills[out.weapon_skills.front()].tracked;
  out.takes_weapons = armed || std::ranges::count(out.skills, "resupply") > 0;
  out.finite_rounds = source.finite_rounds();
  if (source.dropped_weapon_time() > 0)
    out.dropped_weapon_ticks = rules.rate.Period(source.dropped_weapon_time());
  out.difficulty = IndexOfName<DifficultyRules>(rules.difficulties, source.difficulty());
}

}  // namespace

TargetingRules CompileTargeting(const std::string& name, const v1::TargetingParams& source,
                                TickRate rate) {
  TargetingRules targeting{.name = name};
  targeting.period_ticks = rate.Period(source.target_eval_rate());
  targeting.stale_ticks = rate.Ticks(source.stale_time());
  targeting.min_meters = source.min_distance();
  targeting.max_meters = source.max_distance();
  targeting.distance_weight = source.distance_weight();
  targeting.visibility_weight = source.visibility_weight();
  targeting.sticky_factor = source.sticky_factor();
  targeting.player_weight = source.player_weight();
  targeting.last_shot_me_weight = source.last_shot_me_weight();
  targeting.targeting_me_weight = source.targeting_me_weight();
  targeting.close_range_bonus = source.close_range_bonus();
  targeting.close_range_meters = source.close_range_distance();
  targeting.relative_distance_weight = source.relative_distance_weight();
  targeting.relative_search_meters = source.relative_search_radius();
  targeting.relative_dog_pile_weight = source.relative_dog_pile_weight();
  targeting.vuln_weight_standing = source.vuln_weight_standing();
  targeting.vuln_weight_run = source.vuln_weight_run();
  targeting.vuln_weight_aim_move = source.vuln_weight_aim_move();
  targeting.vuln_weight_roll = source.vuln_weight_roll();
  targeting.vuln_weight_cover = source.vuln_weight_cover();
  targeting.vuln_weight_peek = source.vuln_weight_peek();
  targeting.vuln_weight_blind_fire_cover = source.vuln_weight_blind_fire_cover();
  targeting.preferred_target_weight = source.preferred_target_weight();
  targeting.in_melee_bonus = source.in_melee_bonus();
  return targeting;
}

BehaviorRules CompileBehavior(const std::string& name, const v1::CombatBehavior& source,
                              TickRate rate) {
  BehaviorRules behavior{.name = name};
  behavior.target_attract_meters = source.dist_target_attract();
  behavior.enemy_repel_meters = source.dist_enemy_repel();
  behavior.friend_repel_meters = source.dist_friend_repel();
  behavior.target_visibility_weight = source.target_visibility_weight();
  behavior.cover_weight = source.cover_weight();
  behavior.cover_move_meters = source.cover_move_range();
  behavior.cover_exclude_meters = source.cover_target_exclude_radius();
  behavior.cover_sticky_factor = source.cover_sticky_factor();
  behavior.flank_front = source.flank_target_front();
  behavior.flank_side = source.flank_target_side();
  behavior.flank_rear = source.flank_target_rear();
  behavior.open_move_meters = source.open_move_range();
  behavior.range_weight = source.range_weight();
  behavior.enemy_distance_weight = source.enemy_distance_weight();
  behavior.spacing_weight = source.spacing_weight();
  behavior.nearness_weight = source.nearness_weight();
  behavior.turning_back_weight = source.turning_back_weight();
  behavior.route_safety_weight = source.route_safety_weight();
  behavior.partial_cover_weight = source.partial_cover_weight();
  behavior.other_threats_weight = source.other_threats_weight();
  behavior.lane_weight = source.lane_weight();
  behavior.dead_friend_weight = source.dead_friend_weight();
  behavior.exposure_weight = source.exposure_weight();
  behavior.overlook_weight = source.overlook_weight();
  behavior.choke_weight = source.choke_weight();
  behavior.opening_weight = source.opening_weight();
  behavior.grenade_weight = source.grenade_weight();
  behavior.pinned_weight = source.pinned_weight();
  behavior.crossfire_weight = source.crossfire_weight();
  behavior.firing_point_weight = source.firing_point_weight();
  behavior.switch_margin = source.switch_margin();
  behavior.risk_cost = source.risk_cost();
  behavior.threat_movement_meters = source.threat_movement();
  behavior.lane_crossing_cost = source.lane_crossing_cost();
  behavior.choice_seconds = source.choice_interval();
  behavior.closing_seconds = source.closing_time();
  behavior.pressing_range_factor = source.pressing_range_factor();
  behavior.pressing_caution_factor = source.pressing_caution_factor();
  behavior.dead_friend_meters = source.dead_friend_range();
  behavior.hold_ticks = rate.Ticks(source.hold_time());
  behavior.press_after_ticks = rate.Ticks(source.press_after());
  behavior.risk_mode = source.risk_mode() == "exact" ? RiskMode::kExact : RiskMode::kTable;
  return behavior;
}

ArchetypeRules CompileArchetype(const std::string& name, const v1::Archetype& archetype,
                                const v1::Scenario& scenario, const Rules& rules) {
  const TickRate rate = rules.rate;
  ArchetypeRules out;
  out.name = name;
  out.skills.assign(archetype.skills().names().begin(), archetype.skills().names().end());
  CollectSkillNumbers(archetype.skill_params(), "", out.skill_numbers);
  out.skill_priorities = CompilePriorities(scenario, archetype);
  out.habits = CompileHabits(archetype.habits(), rate);
  out.health = archetype.health();
  out.invulnerable = archetype.invulnerable();
  out.regen_per_second = archetype.regen_rate();
  out.regen_delay_ticks = rate.Ticks(archetype.regen_delay());
  out.stunned_ticks = rate.Ticks(archetype.stunned_time());
  out.body_ticks = rate.Ticks(archetype.body_time());
  out.duck_seconds = static_cast<float>(archetype.duck_time());
  out.cover_wear = static_cast<float>(archetype.cover_wear());
  out.character_class = archetype.character_class();
  out.body = CompileBody(scenario.character_classes().at(archetype.character_class()), rate);
  CompileLoadout(archetype, rules, out);
  for (const std::string& weapon : archetype.weapons().names()) {
    out.player_weapons.push_back(IndexOfName<WeaponRules>(rules.weapons, weapon));
  }
  for (const std::string& grenade : archetype.grenades().names()) {
    out.grenades.push_back(IndexOfName<GrenadeRules>(rules.grenades, grenade));
  }
  out.targeting =
      rules.targetings[IndexOfName<TargetingRules>(rules.targetings, archetype.targeting())];
  out.vision = CompileVision(scenario.visions().at(archetype.vision()), rate);
  out.hearing = CompileHearing(archetype.hearing(), rate);
  out.suppression = CompileSuppression(archetype.suppression(), rate);
  out.reports.range_meters = archetype.reports().range();
  out.reports.delay_ticks = rate.Ticks(archetype.reports().delay());
  out.behavior = IndexOfName<BehaviorRules>(rules.behaviors, archetype.combat_behavior());

  out.strike = CompileStrike(archetype.strike(), rate);
  out.shield_degrees = archetype.shield_angle();
  if (archetype.downed_time() > 0) out.downed_ticks = rate.Period(archetype.downed_time());
  out.revive_ticks = rate.Period(archetype.revive_time());
  out.revive_health_share = archetype.revive_health();
  if (archetype.thinks_per_second() > 0)
    out.think_ticks = rate.Period(1 / std::max(archetype.thinks_per_second(), 1e-3));
  if (archetype.has_look())
    out.look = IndexOfName<LookRules>(rules.mission.looks, archetype.look());
  const v1::CharacterClass& body = scenario.character_classes().at(archetype.character_class());
  if (body.has_animation_remap())
    out.remap = IndexOfName<RemapRules>(rules.mission.remaps, body.animation_remap());
  return out;
}

}  // namespace enfilade
