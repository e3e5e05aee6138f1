// When a match ends, and who has won.
#pragma once

#include "core/defs/rules/rules.h"
#include "core/sim/state.h"

namespace enfilade {

// Whether two hostile factions each have someone alive or waiting to respawn.
bool IsContested(const Rules& rules, const State& state);

// `winner` is a faction, or Outcome::kNobody.
void EndMatch(int winner, State& state);

}  // namespace enfilade
