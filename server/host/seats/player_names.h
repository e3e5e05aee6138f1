// The names that a client may not choose, because the scenario means something else by them.
#pragma once

#include <string>

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

// Whether it is the name of a faction, a spawn, a place or something that the script spawns. A
// player called `exit` would always be at the exit, and one called `boss` could win by dying.
bool IsReservedName(const Model& model, const State& state, const std::string& name);

}  // namespace enfilade
