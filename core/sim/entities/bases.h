// Where a new life begins.
#pragma once

#include <optional>
#include <span>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "core/world/bodies/placement.h"

namespace enfilade {

// The other side, if there are just two and this is one of them.
std::optional<FactionId> OpponentOf(const Rules& rules, FactionId faction);

// A faction's bases in this half of the match. Empty if it has no spawn.
std::span<const Base> BasesOf(const Model& model, const State& state, FactionId faction);

// The character's own spawn; or once the ends have changed, a base of the other side's.
Base HomeOf(const Model& model, const State& state, Slot slot);

// In a mode, the nearest place to its home that no enemy is watching, if there is one in reach.
// Otherwise its home.
Base RespawnPlaceOf(const Model& model, const State& state, Slot slot, const Placer& placer);

}  // namespace enfilade
