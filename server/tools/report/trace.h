// The CSV that `run --trace` writes: a row a living character a tick.
#pragma once

#include <string>
#include <string_view>

#include "core/sim/views/views.h"

namespace enfilade {

inline constexpr std::string_view kTraceHeader =
    "tick,name,faction,x,y,z,facing,health,stance,skill\n";

std::string TraceRows(const Model& model, const State& state);

}  // namespace enfilade
