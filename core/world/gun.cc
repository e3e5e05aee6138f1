#include "core/world/gun.h"

#include <algorithm>

namespace enfilade {
namespace {

// An aim point that jumps farther than this in one tick is a new one, and must be aimed at anew.
constexpr float kNewAimPointMeters = 2;

void BeginReload(const WeaponRules& weapon, float at_ticks, Gun& gun) {
  const Magazine& magazine = gun.magazine();
  if (gun.reloading || magazine.loaded >= weapon.magazine || magazine.reserve == 0) return;
  gun.reloading = true;
  gun.ticks_to_reloaded = at_ticks + weapon.reload_ticks;
  gun.ticks_to_shot = std::max(gun.ticks_to_shot, gun.ticks_to_reloaded);
  gun.shots_left = 0;
}

void FinishReloadIfDue(const WeaponRules& weapon, Gun& gun) {
  if (!gun.reloading || gun.ticks_to_reloaded >= 1) return;
  Magazine& magazine = gun.magazines[gun.held];
  int rounds = weapon.magazine - magazine.loaded;
  if (magazine.reserve != Magazine::kEndless) {
    rounds = std::min(rounds, magazine.reserve);
    magazine.reserve -= rounds;
  }
  magazine.loaded += rounds;
  gun.reloading = false;
}

void SpendRound(const WeaponRules& weapon, float interval_ticks, Gun& gun) {
  const float fired_at = gun.ticks_to_shot;
  gun.ticks_to_shot += std::max(interval_ticks, weapon.shot_interval_ticks);
  gun.ticks_to_cycled = fired_at + weapon.shot_interval_ticks;
  if (--gun.magazines[gun.held].loaded == 0) BeginReload(weapon, fired_at, gun);
}

bool CanFire(const Gun& gun) { return gun.ready() && gun.magazine().loaded > 0; }

void EndGunTick(Gun& gun) {
  gun.ticks_to_shot = std::max(gun.ticks_to_shot - 1, 0.0F);
  gun.ticks_to_cycled = std::max(gun.ticks_to_cycled - 1, 0.0F);
  gun.ticks_to_reloaded = std::max(gun.ticks_to_reloaded - 1, 0.0F);
}

void SwitchWeapon(uint8_t slot, Gun& gun) {
  if (slot == gun.held || slot >= gun.magazines.size()) return;
  // An abandoned reload no longer holds up the next shot.
  gun.ticks_to_shot = gun.ticks_to_cycled;
  gun.reloading = false;
  gun.held = slot;
}

void BeginBurst(const WeaponSkillRules& skill, Random& dice, Gun& gun) {
  --gun.bursts_left;
  gun.single_shots = dice.Chance(skill.single_burst_chance);
  gun.shots_left = dice.In(gun.single_shots ? skill.single_burst_shots : skill.auto_burst_shots);
}

float WaitAfterShot(const WeaponSkillRules& skill, const Gun& gun, Random& dice) {
  if (gun.shots_left > 0) return gun.single_shots ? dice.In(skill.single_shot_interval_ticks) : 0;
  return dice.In(gun.single_shots ? skill.single_burst_delay_ticks : skill.auto_burst_delay_ticks);
}

}  // namespace

Gun NewGun(const Rules& rules, const ArchetypeRules& archetype, bool is_player) {
  Gun gun;
  if (is_player) {
    for (const WeaponId id : archetype.player_weapons) {
      gun.magazines.push_back({id, rules.weapons[id].magazine, rules.weapons[id].reserve_rounds});
    }
  } else if (archetype.weapon_skill) {
    const WeaponId id = archetype.weapon_skill->weapon;
    gun.magazines.push_back({id, rules.weapons[id].magazine, Magazine::kEndless});
  }
  return gun;
}

void HoldWeaponOf(const Rules& rules, const WeaponSkillRules* skill, Gun& gun) {
  if (skill != nullptr && gun.armed() && gun.magazine().weapon == skill->weapon) return;
  gun = {.fired_tick = gun.fired_tick, .sounded_tick = gun.sounded_tick, .pouch = gun.pouch};
  if (skill == nullptr) return;
  gun.magazines.push_back(
      {skill->weapon, rules.weapons[skill->weapon].magazine, Magazine::kEndless});
}

void HoldMountedWeapon(const Rules& rules, const WeaponSkillRules* skill, Gun& gun) {
  const std::vector<Magazine> own =
      skill == nullptr ? gun.stowed : std::vector(gun.magazines.begin(), gun.magazines.end());
  const float wait_ticks = gun.ticks_to_cycled;
  HoldWeaponOf(rules, nullptr, gun);
  gun.ticks_to_shot = gun.ticks_to_cycled = wait_ticks;
  if (skill == nullptr) {
    for (const Magazine& magazine : own) gun.magazines.push_back(magazine);
  } else {
    PickUpWeapon(rules, skill->weapon, gun);
    gun.stowed = own;
  }
}

void PickUpWeapon(const Rules& rules, WeaponId weapon, Gun& gun) {
  const Magazine fresh{weapon, rules.weapons[weapon].magazine,
                       rules.weapons[weapon].reserve_rounds};
  if (Magazine* same = std::ranges::find(gun.magazines, weapon, &Magazine::weapon);
      same != gun.magazines.end()) {
    *same = {weapon, fresh.loaded, std::max(same->reserve, fresh.reserve)};
  } else if (gun.magazines.full()) {
    gun.magazines[gun.held] = fresh;
  } else {
    gun.magazines.push_back(fresh);
  }
}

int RunPlayerGun(const Rules& rules, const Intent& intent, bool able, Gun& gun) {
  SwitchWeapon(intent.weapon_slot, gun);
  const WeaponRules& weapon = rules.weapons[gun.magazine().weapon];
  if (intent.reload || gun.magazine().loaded == 0) BeginReload(weapon, 0, gun);
  FinishReloadIfDue(weapon, gun);

  if (!intent.fire) gun.trigger_spent = false;
  int shots = 0;
  for (; able && intent.fire && !gun.trigger_spent && CanFire(gun); ++shots) {
    SpendRound(weapon, 0, gun);
    gun.trigger_spent = !weapon.automatic;
  }
  EndGunTick(gun);
  return shots;
}

int RunAiGun(const Rules& rules, const WeaponSkillRules& skill, const Intent& intent,
             bool on_target, Random dice, Gun& gun) {
  const WeaponRules& weapon = rules.weapons[gun.magazine().weapon];
  if (intent.reload) BeginReload(weapon, 0, gun);
  FinishReloadIfDue(weapon, gun);

  const bool same_aim =
      DistanceSquared(intent.aim_point, gun.aim_point) < Square(kNewAimPointMeters);
  gun.aim_point = intent.aim_point;
  if (!on_target || !same_aim) gun.ticks_to_shot = std::max(gun.ticks_to_shot, skill.aim_ticks);
  if (!intent.aim) gun.bursts_left = 0;
  const bool pulling = intent.fire && on_target;
  if (!pulling) gun.shots_left = 0;

  int shots = 0;
  while (pulling && CanFire(gun)) {
    if (gun.shots_left == 0 && gun.bursts_left == 0) {
      gun.bursts_left = dice.In(skill.bursts_per_sequence);
      gun.ticks_to_shot += dice.In(skill.sequence_delay_ticks);
      continue;
    }
    if (gun.shots_left == 0) BeginBurst(skill, dice, gun);
    --gun.shots_left;
    SpendRound(weapon, WaitAfterShot(skill, gun, dice), gun);
    ++shots;
  }
  EndGunTick(gun);
  return shots;
}

}  // namespace enfilade
