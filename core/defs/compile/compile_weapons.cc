#include <limits>
#include <numbers>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "core/defs/compile/sections.h"
#include "core/defs/schema/schema.h"
#include "core/defs/schema/validate.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {
namespace {

// `owner` is an Archetype or a Spawn.
void CheckExtraWeapons(const auto& owner, const std::string& path, Faults& faults) {
  if (owner.extra_weapon_skills().names_size() < kMaxWeaponSlots) return;
  faults.Add(path + ".extra_weapon_skills",
             absl::StrCat("a soldier carries at most ", kMaxWeaponSlots - 1, " extra weapons"));
}

// A weapon's projectile has the blast, the smoke and the sound of the grenade that it bursts as.
ProjectileRules CompileFired(const v1::Weapon& weapon, WeaponId id, const Rules& rules) {
  constexpr double kLongestFlightSeconds = 30;
  const v1::WeaponProjectile& source = weapon.projectile();
  ProjectileRules projectile;
  if (source.has_burst()) {
    const int grenade = IndexOfName<GrenadeRules>(rules.grenades, source.burst());
    projectile = rules.projectiles[rules.grenades[grenade].projectile];
  }
  projectile.name = rules.weapons[id].name;
  projectile.weapon = id;
  projectile.speed = source.speed();
  projectile.gravity = source.gravity();
  projectile.fuse_ticks =
      rules.rate.Period(std::min(weapon.range() / source.speed(), kLongestFlightSeconds));
  return projectile;
}

void AddWeapon(const std::string& name, const v1::Weapon& source, Rules& rules) {
  const int hertz = rules.rate.hertz;
  WeaponRules& weapon = rules.weapons.emplace_back();
  weapon.name = name;
  weapon.shot_interval_ticks = hertz / source.fire_rate();
  weapon.automatic = source.automatic();
  weapon.range_meters = source.range();
  weapon.magazine = source.magazine();
  weapon.reload_ticks = source.reload_time() * hertz;
  weapon.reserve_rounds = source.reserve_rounds();
  weapon.pellets = source.pellets();
  weapon.spread_degrees = source.spread();
  weapon.aimed_spread_factor = source.aimed_spread_factor();
  weapon.sound_meters = source.sound_radius();
  weapon.near_miss_meters = source.near_miss_radius();
  weapon.switch_ticks = source.switch_time() * hertz;

  const v1::ZoneDamage& zones = source.zone_damage();
  weapon.zone_factors = {1, static_cast<float>(zones.head()), static_cast<float>(zones.torso()),
                         static_cast<float>(zones.legs())};
  if (source.has_falloff()) {
    weapon.falloff.start_meters = source.falloff().start();
    weapon.falloff.end_meters = source.falloff().end();
    weapon.falloff.least = source.falloff().least();
  }
  weapon.bloom.degrees_per_shot = source.bloom().per_shot();
  weapon.bloom.most_degrees = source.bloom().most();
  weapon.bloom.recovery_degrees_per_tick = source.bloom().recovery() / hertz;
  if (!source.has_projectile()) return;
  weapon.projectile = static_cast<int>(rules.projectiles.size());
  rules.projectiles.push_back(CompileFired(source, rules.weapons.size() - 1, rules));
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
  accuracy.blind_fire = source.accuracy_blind_fire();
  accuracy.cover_ramp.worst = source.accuracy_cover_worst();
  accuracy.cover_ramp.best = source.accuracy_cover_best();
  accuracy.cover_ramp.seconds_to_best = source.time_to_accurate_cover();
  return accuracy;
}

TrackingRules CompileTracking(const v1::Tracking& source) {
  TrackingRules tracking;
  tracking.lag_seconds = source.lag();
  tracking.radians_per_second = 2 * std::numbers::pi * source.frequency();
  tracking.damping = source.damping();
  tracking.anticipation = source.anticipation();
  tracking.first_error_degrees = source.first_error();
  tracking.settle_seconds = source.settle_time();
  tracking.steady_error_degrees = source.steady_error();
  return tracking;
}

WeaponSkillRules CompileWeaponSkill(const std::string& name, const v1::Scenario& scenario,
                                    const Rules& rules) {
  const v1::WeaponSkill& source = scenario.weapon_skills().at(name);
  const int hertz = rules.rate.hertz;
  const auto ticks = [hertz](const v1::Range& seconds) -> Range<float> {
    return {static_cast<float>(seconds.min() * hertz), static_cast<float>(seconds.max() * hertz)};
  };
  const auto counts = [](const v1::CountRange& range) -> Range<int> {
    return {range.min(), range.max()};
  };
  WeaponSkillRules skill{.name = name};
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
  skill.damage_to_props = source.object_shot_damage();
  skill.cover_ramp_rewind = source.cover_ramp_rewind();
  skill.accuracy = CompileAccuracy(source, scenario.accuracy_curves().at(source.accuracy_curve()));
  skill.tracked = source.aim() == "tracked";
  skill.tracking = CompileTracking(source.tracking());
  skill.preference = source.preference();
  skill.blast_margin_meters = source.blast_margin();
  return skill;
}

DifficultyRules CompileDifficulty(const std::string& name, const v1::Difficulty& source) {
  DifficultyRules difficulty{.name = name};
  difficulty.reaction_factor = source.reaction_factor();
  difficulty.accuracy_factor = source.accuracy_factor();
  difficulty.aim_error_factor = source.aim_error_factor();
  difficulty.burst_pause_factor = source.burst_pause_factor();
  if (source.has_attention()) difficulty.attention = source.attention();
  const auto& without = source.without_skills().names();
  difficulty.without_skills.assign(without.begin(), without.end());
  difficulty.max_shooters_per_player = source.max_shooters_per_player();
  return difficulty;
}

}  // namespace

void CheckWeapons(const v1::Scenario& scenario, Faults& faults) {
  constexpr int kMost = std::numeric_limits<WeaponSkillId>::max();
  if (scenario.weapon_skills_size() > kMost)
    faults.Add("weapon_skills", absl::StrCat("the limit is ", kMost));
  for (const std::string& name : KeysOf(scenario.weapons())) {
    const v1::Falloff& falloff = scenario.weapons().at(name).falloff();
    if (falloff.end() >= falloff.start()) continue;
    faults.Add("weapons." + name + ".falloff",
               absl::StrFormat("end %g is less than start %g", falloff.end(), falloff.start()));
  }
  for (const std::string& name : KeysOf(scenario.archetypes()))
    CheckExtraWeapons(scenario.archetypes().at(name), "archetypes." + name, faults);
  for (int i = 0; i < scenario.spawns_size(); ++i)
    CheckExtraWeapons(scenario.spawns(i), ItemPath("spawns", i), faults);

  constexpr int kMostPickups = 1024;
  if (scenario.pickups_size() > kMostPickups)
    return faults.Add("pickups", absl::StrCat("the limit is ", kMostPickups));
  for (const std::string& name : KeysOf(scenario.pickups())) {
    const v1::Pickup& pickup = scenario.pickups().at(name);
    if (pickup.health() == 0 && pickup.rounds() == 0 && pickup.grenades() == 0 &&
        !pickup.has_weapon())
      faults.Add("pickups." + name, "it gives nothing: set health, rounds, grenades or weapon");
  }
}

void CompileWeapons(const v1::Scenario& scenario, Rules& rules) {
  for (const std::string& name : KeysOf(scenario.weapons()))
    AddWeapon(name, scenario.weapons().at(name), rules);
  for (const std::string& name : KeysOf(scenario.weapon_skills())) {
    const int index = static_cast<int>(rules.weapon_skills.size());
    const WeaponSkillRules& skill =
        rules.weapon_skills.emplace_back(CompileWeaponSkill(name, scenario, rules));
    rules.longest_ramp_seconds =
        std::max(rules.longest_ramp_seconds, skill.accuracy.cover_ramp.seconds_to_best);
    rules.has_tracked_aim |= skill.tracked;
    // Rolled aim is preferred, so that picking a weapon up does not give a soldier tracked aim.
    int& usual = rules.weapons[skill.weapon].usual_skill;
    if (usual < 0 || (rules.weapon_skills[usual].tracked && !skill.tracked)) usual = index;
  }
  for (const std::string& name : KeysOf(scenario.difficulties()))
    rules.difficulties.push_back(CompileDifficulty(name, scenario.difficulties().at(name)));
}

void LinkWeaponsToParents(const v1::Scenario& written, Rules& rules) {
  for (WeaponRules& weapon : rules.weapons) {
    const v1::Weapon& source = written.weapons().at(weapon.name);
    if (source.has_extends())
      weapon.parent = IndexOfName<WeaponRules>(rules.weapons, source.extends());
  }
  for (const WeaponId id : ParentsFirst(rules.weapons)) {
    WeaponRules& weapon = rules.weapons[id];
    if (weapon.usual_skill < 0 && weapon.parent)
      weapon.usual_skill = rules.weapons[*weapon.parent].usual_skill;
  }
}

std::vector<WeaponId> ParentsFirst(const std::vector<WeaponRules>& weapons) {
  std::vector<WeaponId> order;
  std::vector<bool> listed(weapons.size());
  for (size_t first = 0; first < weapons.size(); ++first) {
    const auto count = std::ssize(order);
    for (std::optional<WeaponId> id = first; id && !listed[*id]; id = weapons[*id].parent) {
      listed[*id] = true;
      order.push_back(*id);
    }
    std::reverse(order.begin() + count, order.end());
  }
  return order;
}

}  // namespace enfilade
