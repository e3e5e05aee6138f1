// What a character is armed with: at the start of a life, by command, at a turret, and by pickups.
#pragma once

#include "core/world/world.h"

namespace enfilade {

// The archetype's weapons, loaded. The grenades are left to NewPouch.
Gun NewGun(const Rules& rules, const ArchetypeRules& archetype, bool is_player);

// Gives a player a loaded weapon with its spare rounds: in the slot that has it, or a free one, or
// the one in hand.
void GiveWeapon(const Rules& rules, WeaponId weapon, Gun& gun);

// Has the AI hold the weapon of that skill: in the slot that has it, or else the one in hand.
void GiveWeaponSkill(const Rules& rules, const ArchetypeRules& archetype, int skill, Gun& gun);

// Lays its own weapons aside for that of a turret, or with kNoTurret takes them up again.
void SetTurret(const Rules& rules, int turret, Body& body, Gun& gun);

// Gives it whatever it has a use for. Returns whether there was anything. A weapon among the
// supplies comes with `weapon_rounds` in all.
bool GiveSupplies(const Rules& rules, const Supplies& supplies, int weapon_rounds, Tick now,
                  Body& body, Gun& gun);

}  // namespace enfilade
