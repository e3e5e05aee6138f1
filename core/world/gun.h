// The weapons that a character carries, and when they fire: bursts, rates of fire and reloads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/agent/intent.h"
#include "core/agent/magazine.h"
#include "core/base/fields.h"
#include "core/base/fixed_vector.h"
#include "core/base/random.h"
#include "core/defs/rules/rules.h"
#include "core/world/projectile.h"

namespace enfilade {

// An aim point that jumps farther than this in one tick is a new one, and must be aimed at anew.
inline constexpr float kNewAimPointMeters = 2;

// The timers are fractional ticks from the start of the present tick. A remainder carries over,
// so the rate of fire is the same at every tick rate.
struct Gun {
  FixedVector<Magazine, kMaxWeaponSlots> magazines;  // Empty if unarmed.
  uint8_t held = 0;
  bool reloading = false;
  bool trigger_spent = false;  // A player must release the trigger to fire a non-automatic again.
  float ticks_to_shot = 0;
  float ticks_to_cycled = 0;  // The part of `ticks_to_shot` that is due to the rate of fire.
  float ticks_to_reloaded = 0;
  float ticks_to_drawn = 0;  // After a change of weapon.
  float bloom_degrees = 0;
  Tick fired_tick = kLongAgo;
  Tick sounded_tick = kLongAgo;  // One sound stands for all the shots of a moment.

  Vec3 aim_point{0};  // This and the next three fields are used only by the AI.
  int bursts_left = 0;
  int shots_left = 0;
  bool single_shots = false;

  Pouch pouch;
  std::vector<Magazine> stowed;  // Its own weapons, while it mans a turret.

  bool armed() const { return !magazines.empty(); }
  const Magazine& magazine() const { return magazines[held]; }
  bool ready() const { return ticks_to_shot < 1; }
  bool has_rounds() const { return !std::ranges::all_of(magazines, &Magazine::spent); }

  ENFILADE_FIELDS(Gun, (1, magazines), (2, held), (3, ticks_to_shot), (4, ticks_to_reloaded),
                  (5, reloading), (6, fired_tick), (7, trigger_spent), (8, aim_point),
                  (9, bursts_left), (10, shots_left), (11, single_shots), (12, sounded_tick),
                  (13, pouch), (14, stowed), (15, ticks_to_cycled), (16, ticks_to_drawn),
                  (17, bloom_degrees));
};

// How the AI fires what it holds. Null for a player, or if it is unarmed.
inline const WeaponSkillRules* WeaponSkillOf(const Rules& rules, const Gun& gun) {
  return gun.armed() && gun.magazine().skill >= 0 ? &rules.weapon_skills[gun.magazine().skill]
                                                  : nullptr;
}

// What an AI's finger does in one tick.
struct AiTrigger {
  bool on_target = false;  // Otherwise it has to aim anew.
  bool pulled = false;
  float aim_ticks = 0;
  float pause_factor = 1;  // For the time between bursts.
};

// Each runs one tick, and returns the number of shots fired in it.
int RunPlayerGun(const Rules& rules, const Intent& intent, bool able, Gun& gun);
int RunAiGun(const Rules& rules, const Intent& intent, AiTrigger trigger, Random dice, Gun& gun);

// Changes to the weapon in that slot, if there is one and it is not in hand.
void SwitchWeapon(const Rules& rules, uint8_t slot, Gun& gun);

}  // namespace enfilade
