// The part of an explanation that is about grenades.
#pragma once

#include "core/mind/soldier/explanation.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/explanations.pb.h"

namespace enfilade {

void ExplainGrenades(const Model& model, const State& state, Slot slot, const Explanation& why,
                     v1::Explanation& out);

}  // namespace enfilade
