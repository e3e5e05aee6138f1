// When a match ends, and who has won.
#pragma once
#include "core/sim/frame.h"

namespace enfilade {

// Whether two hostile factions each have someone alive or waiting to respawn.
bool IsContested(const Rules& rules, const State& state);

// `winner` is a faction, or Outcome::kNobody.
void EndMatch(int winner, State& state);

// The `judge` phase.
void JudgeMatch(const Frame& frame);

}  // namespace enfilade
