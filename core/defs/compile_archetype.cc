#include "core/defs/compile_archetype.h"

#include "core/base/trig.h"
#include "core/defs/faults.h"
#include "core/defs/schema.h"
#include "core/defs/validate.h"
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
  return body;
}

AccuracyRules CompileAccuracy(const v1::WeaponSkill& source, const v1::AccuracyCurve& curve) {
  AccuracyRules accuracy;
  for (const v1::AccuracyPoint& point : curve.points()) {
    accuracy.curve.push_back(
        {static_cast<float>(point.meters()), static_cast<float>(point.chance_to_hit())});
  }
  accuracy.multiplier = source.master_accuracy_multiplier();
  accuracy.additive = source.master_accuracy_additive();
  accuracy.standing = source.accuracy_standing();
  accuracy.running = source.accuracy_running();
  accuracy.rolling = source.accuracy_rolling();
  accuracy.while_running = source.accuracy_while_running();
  return accuracy;
}

WeaponSkillRules CompileWeaponSkill(const v1::WeaponSkill& source, const v1::Scenario& scenario,
                                    const Rules& rules) {
  const int hertz = rules.rate.hertz;
  const auto ticks = [hertz](const v1::Range& seconds) -> Range<float> {
    return {static_cast<float>(seconds.min() * hertz), static_cast<float>(seconds.max() * hertz)};
  };
  const auto counts = [](const v1::CountRange& range) -> Range<int> {
    return {range.min(), range.max()};
  };
  WeaponSkillRules skill;
  skill.weapon = IndexOfName<WeaponRules>(rules.weapons, source.weapon());
  skill.animation_type = source.type();
  skill.aim_ticks = source.aim_time() * hertz;
  skill.sequence_delay_ticks = ticks(source.initial_sequence_delay());
  skill.bursts_per_sequence = counts(source.num_bursts_per_sequence());
  skill.auto_burst_shots = counts(source.auto_burst_shot_count());
  skill.auto_burst_delay_ticks = ticks(source.auto_burst_delay());
  skill.single_burst_chance = source.single_burst_chance();
  skill.single_burst_shots = counts(source.single_burst_shot_count());
  skill.single_shot_interval_ticks = ticks(source.single_burst_fire_rate());
  skill.single_burst_delay_ticks = ticks(source.single_burst_delay());
  skill.max_shooters_per_target = source.max_shooters_per_target();
  skill.damage_to_players = source.character_shot_damage();
  skill.accuracy = CompileAccuracy(source, scenario.accuracy_curves().at(source.accuracy_curve()));
  return skill;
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
  vision.hit_bearing_error_degrees = source.hit_bearing_error();
  return vision;
}

TargetingRules CompileTargeting(const v1::TargetingParams& source, TickRate rate) {
  TargetingRules targeting;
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
  targeting.preferred_target_weight = source.preferred_target_weight();
  return targeting;
}

BehaviorRules CompileBehavior(const v1::CombatBehavior& source) {
  BehaviorRules behavior;
  behavior.target_attract_meters = source.dist_target_attract();
  behavior.enemy_repel_meters = source.dist_enemy_repel();
  behavior.friend_repel_meters = source.dist_friend_repel();
  behavior.target_visibility_weight = source.target_visibility_weight();
  behavior.range_weight = source.range_weight();
  behavior.spacing_weight = source.spacing_weight();
  behavior.nearness_weight = source.nearness_weight();
  behavior.switch_margin = source.switch_margin();
  return behavior;
}

}  // namespace

ArchetypeRules CompileArchetype(const std::string& name, const v1::Archetype& archetype,
                                const v1::Scenario& scenario, const Rules& rules) {
  const TickRate rate = rules.rate;
  ArchetypeRules out;
  out.name = name;
  out.skills.assign(archetype.skills().names().begin(), archetype.skills().names().end());
  CollectSkillNumbers(archetype.skill_params(), "", out.skill_numbers);
  out.health = archetype.health();
  out.invulnerable = archetype.invulnerable();
  out.regen_per_second = archetype.regen_rate();
  out.regen_delay_ticks = rate.Ticks(archetype.regen_delay());
  out.stunned_ticks = rate.Ticks(archetype.stunned_time());
  out.body = CompileBody(scenario.character_classes().at(archetype.character_class()), rate);
  if (archetype.weapon_skill() != kNoWeaponSkill) {
    out.weapon_skill =
        CompileWeaponSkill(scenario.weapon_skills().at(archetype.weapon_skill()), scenario, rules);
  }
  for (const std::string& weapon : archetype.weapons().names()) {
    out.player_weapons.push_back(IndexOfName<WeaponRules>(rules.weapons, weapon));
  }
  out.targeting = CompileTargeting(scenario.targeting_params().at(archetype.targeting()), rate);
  out.vision = CompileVision(scenario.visions().at(archetype.vision()), rate);
  out.behavior = CompileBehavior(scenario.combat_behaviors().at(archetype.combat_behavior()));
  return out;
}

}  // namespace enfilade
