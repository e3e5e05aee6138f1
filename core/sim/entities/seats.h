// With `mode.team_size`, a player takes a bot's seat, and the bot takes over when the player
// leaves.
#pragma once

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "core/world/bodies/placement.h"

namespace enfilade {

// False if players have all of that side's seats.
bool HasSeatFor(const Rules& rules, const State& state, FactionId faction);

// Adds a player, in place of a bot if the side has seats. `earlier` is as for AddCharacter.
void SeatPlayer(const Model& model, Character player, const Departure* earlier, Placer& placer,
                State& state);

// Removes a character. If it had a bot's seat, the bot carries on with its life.
void Unseat(const Model& model, Slot slot, Placer& placer, State& state);

}  // namespace enfilade
