// Whether the mode's part of a state that was read from a file can be played on.
#pragma once

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

// Every index in it must lead somewhere.
bool ModeFits(const Model& model, const State& state);

}  // namespace enfilade
