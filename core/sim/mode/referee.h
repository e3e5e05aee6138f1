// What every mode has: a warm-up, a clock, rounds, half time, and limits at which a side has won.
#pragma once

#include <optional>

#include "core/sim/frame.h"
#include "core/world/bodies/placement.h"

namespace enfilade {

// Call it in each tick in which the match waits for nothing else. It returns false, and sends the
// players back to their bases, once the warm-up is over.
bool WarmsUp(const Frame& frame);

// When the clock that players see runs out, if it is running.
std::optional<Tick> EndOfClock(const Rules& rules, const State& state);

// How much of the match is over, by the time or by the best score, from 0 to 1.
float ShareOfMatchPlayed(const Rules& rules, const State& state);

void BeginModeRound(const Model& model, bool changes_ends, Placer& placer, State& state);

// Part of the `judge` phase.
void Referee(const Frame& frame);

}  // namespace enfilade
