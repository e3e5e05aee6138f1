// Identities that State uses in place of pointers.
#pragma once

#include <compare>
#include <cstdint>

#include "core/base/fields.h"

namespace enfilade {

// An index into the per-character arrays of State.
using Slot = uint32_t;
inline constexpr Slot kNoSlot = UINT32_MAX;

// One life of one character. A respawn or a new tenant of the slot takes the next generation.
struct BodyId {
  Slot slot = kNoSlot;
  uint32_t generation = 0;

  bool valid() const { return slot != kNoSlot; }
  auto operator<=>(const BodyId&) const = default;

  ENFILADE_FIELDS(BodyId, (1, slot), (2, generation));
};

// An index into the scenario's factions, which are sorted by name.
using FactionId = uint8_t;
inline constexpr int kMaxFactions = 64;

// A set of factions, a bit each.
using FactionSet = uint64_t;
inline FactionSet Only(FactionId faction) { return FactionSet{1} << faction; }
inline bool Contains(FactionSet set, FactionId faction) { return (set & Only(faction)) != 0; }

// An index into the scenario's weapons, which are sorted by name.
using WeaponId = uint16_t;

// An index into the scenario's weapon skills.
using WeaponSkillId = int16_t;
inline constexpr int kNoWeaponSkillIndex = -1;

// In place of an index into the scenario's pickups.
inline constexpr int kDroppedWeapon = -1;

}  // namespace enfilade
