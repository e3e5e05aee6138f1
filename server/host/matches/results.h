// From the last state of a round to what a matchmaker is told of it.
#pragma once

#include "enfilade/v1/results.pb.h"

namespace enfilade {

struct Model;
struct State;

// All that the simulation knows. The caller adds the match, the round, the time and the tickets.
v1::Results ResultsOf(const Model& model, const State& state);

}  // namespace enfilade
