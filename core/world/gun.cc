#include "core/world/gun.h"

#include <algorithm>

namespace enfilade {
namespace {

void BeginReload(const WeaponRules& weapon, float at_ticks, Gun& gun) {
  const Magazine& magazine = gun.magazine();
  if (gun.reloading || magazine.loaded >= weapon.magazine || magazine.reserve == 0) return;
  at_ticks = std::max(at_ticks, gun.ticks_to_drawn);
  gun.reloading = true;
  gun.ticks_to_reloaded = at_ticks + weapon.reload_ticks;
  gun.ticks_to_shot = std::max(gun.ticks_to_shot, gun.ticks_to_reloaded);
  gun.shots_left = 0;
}

void FinishReloadIfDue(const WeaponRules& weapon, Gun& gun) {
  if (!gun.reloading || gun.ticks_to_reloaded >= 1) return;
  Magazine& magazine = gun.magazines[gun.held];
  int rounds = weapon.magazine - magazine.loaded;
  if (!magazine.endless()) {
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
  gun.ticks_to_drawn = std::max(gun.ticks_to_drawn - 1, 0.0F);
}

// What players and the AI do alike before they fire. Returns the weapon in hand.
const WeaponRules& HandleWeapon(const Rules& rules, const Intent& intent, Gun& gun) {
  if (intent.weapon_slot != gun.held) SwitchWeapon(rules, intent.weapon_slot, gun);
  const WeaponRules& weapon = rules.weapons[gun.magazine().weapon];
  if (intent.reload || gun.magazine().loaded == 0) BeginReload(weapon, 0, gun);
  FinishReloadIfDue(weapon, gun);
  return weapon;
}

void BeginBurst(const WeaponSkillRules& skill, Random& dice, Gun& gun) {
  --gun.bursts_left;
  gun.single_shots = dice.Chance(skill.single_burst_chance);
  gun.shots_left = dice.In(gun.single_shots ? skill.single_burst_shots : skill.auto_burst_shots);
}

float WaitAfterShot(const WeaponSkillRules& skill, float pause_factor, const Gun& gun,
                    Random& dice) {
  if (gun.shots_left > 0) return gun.single_shots ? dice.In(skill.single_shot_interval_ticks) : 0;
  return pause_factor *
         dice.In(gun.single_shots ? skill.single_burst_delay_ticks : skill.auto_burst_delay_ticks);
}

}  // namespace

void SwitchWeapon(const Rules& rules, uint8_t slot, Gun& gun) {
  if (slot == gun.held || slot >= gun.magazines.size()) return;
  gun.held = slot;
  gun.ticks_to_drawn = rules.weapons[gun.magazine().weapon].switch_ticks;
  // An abandoned reload no longer holds up the next shot.
  gun.ticks_to_shot = std::max(gun.ticks_to_cycled, gun.ticks_to_drawn);
  gun.reloading = false;
  gun.shots_left = gun.bursts_left = 0;
}

int RunPlayerGun(const Rules& rules, const Intent& intent, bool able, Gun& gun) {
  const WeaponRules& weapon = HandleWeapon(rules, intent, gun);
  if (!intent.fire) gun.trigger_spent = false;
  int shots = 0;
  for (; able && intent.fire && !gun.trigger_spent && CanFire(gun); ++shots) {
    SpendRound(weapon, 0, gun);
    gun.trigger_spent = !weapon.automatic;
  }
  EndGunTick(gun);
  return shots;
}

int RunAiGun(const Rules& rules, const Intent& intent, AiTrigger trigger, Random dice, Gun& gun) {
  const WeaponRules& weapon = HandleWeapon(rules, intent, gun);
  const WeaponSkillRules& skill = rules.weapon_skills[gun.magazine().skill];
  const bool same_aim =
      DistanceSquared(intent.aim_point, gun.aim_point) < Square(kNewAimPointMeters);
  gun.aim_point = intent.aim_point;
  if (!trigger.on_target || !same_aim)
    gun.ticks_to_shot = std::max(gun.ticks_to_shot, trigger.aim_ticks);
  if (!intent.aim) gun.bursts_left = 0;
  const bool pulling = trigger.pulled && trigger.on_target;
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
    SpendRound(weapon, WaitAfterShot(skill, trigger.pause_factor, gun, dice), gun);
    ++shots;
  }
  EndGunTick(gun);
  return shots;
}

}  // namespace enfilade
