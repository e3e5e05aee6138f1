// When a weapon fires: bursts, rates of fire and reloads.
#pragma once

#include <cstdint>
#include <vector>

#include "core/agent/intent.h"
#include "core/base/fields.h"
#include "core/base/fixed_vector.h"
#include "core/base/random.h"
#include "core/defs/rules/rules.h"
#include "core/world/projectile.h"

namespace enfilade {

struct Magazine {
  static constexpr int kEndless = -1;

  WeaponId weapon = 0;
  int loaded = 0;
  int reserve = kEndless;
  ENFILADE_FIELDS(Magazine, (1, weapon), (2, loaded), (3, reserve));
};

// The timers are fractional ticks from the start of the present tick. A remainder carries over,
// so the rate of fire is the same at every tick rate.
struct Gun {
  FixedVector<Magazine, kMaxWeaponSlots> magazines;  // Empty if unarmed.
  uint8_t held = 0;
  float ticks_to_shot = 0;
  float ticks_to_cycled = 0;  // The part of `ticks_to_shot` that is due to the rate of fire.
  float ticks_to_reloaded = 0;
  bool reloading = false;
  Tick fired_tick = kLongAgo;
  Tick sounded_tick = kLongAgo;  // One sound stands for all the shots of a moment.

  bool trigger_spent = false;  // A player must release the trigger to fire a non-automatic again.

  Vec3 aim_point{0};  // This and the next three fields are used only by the AI.
  int bursts_left = 0;
  int shots_left = 0;
  bool single_shots = false;

  Pouch pouch;
  std::vector<Magazine> stowed;  // A player's own weapons, while it mans a turret.

  bool armed() const { return !magazines.empty(); }
  const Magazine& magazine() const { return magazines[held]; }
  bool ready() const { return ticks_to_shot < 1; }

  ENFILADE_FIELDS(Gun, (1, magazines), (2, held), (3, ticks_to_shot), (4, ticks_to_reloaded),
                  (5, reloading), (6, fired_tick), (7, trigger_spent), (8, aim_point),
                  (9, bursts_left), (10, shots_left), (11, single_shots), (12, sounded_tick),
                  (13, pouch), (14, stowed), (15, ticks_to_cycled));
};

Gun NewGun(const Rules& rules, const ArchetypeRules& archetype, bool is_player);

// Gives the AI the weapon of that skill, or none, unless it has it already.
void HoldWeaponOf(const Rules& rules, const WeaponSkillRules* skill, Gun& gun);

// A player lays its own weapons aside for that of a mounted gun, or with none takes them up again.
void HoldMountedWeapon(const Rules& rules, const WeaponSkillRules* skill, Gun& gun);

// Gives a player a loaded weapon with its spare rounds: in the slot that has it, or a free one, or
// the one in hand.
void PickUpWeapon(const Rules& rules, WeaponId weapon, Gun& gun);

// Each runs one tick, and returns the number of shots fired in it.
int RunPlayerGun(const Rules& rules, const Intent& intent, bool able, Gun& gun);
int RunAiGun(const Rules& rules, const WeaponSkillRules& skill, const Intent& intent,
             bool on_target, Random dice, Gun& gun);

}  // namespace enfilade
