// Explain, for a faction's commander and for the order that a soldier has from it.
#pragma once

#include <absl/status/statusor.h>

#include "core/sim/frame.h"
#include "enfilade/v1/explanations.pb.h"

namespace enfilade {

// The commander thinks at once, so `state` must be a copy.
absl::StatusOr<v1::Explanation> ExplainCommander(const Model& model, FactionId faction,
                                                 State& state);

// That member must have an order.
v1::MemberOrder ExplainOrder(const State& state, Slot slot);

}  // namespace enfilade
