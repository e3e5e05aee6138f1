// Putting objectives in their places, as a match or a round begins or a command changes one.
#pragma once

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

// It is in place, with its first owner, and every faction knows that.
void PutObjectiveInPlace(int index, State& state);

// Tells every faction of a change to its setup, and of its owner if that was changed too.
void AnnounceSetup(int index, bool with_owner, State& state);

// For a change of ends: the two sides swap objectives, except those of the kind `escort`. If they
// own equally many of the kind `carry`, those swap places instead, so that the red flag stays red.
void ExchangeObjectives(FactionId one, FactionId other, std::span<ObjectiveSetup* const> setups);

}  // namespace enfilade
