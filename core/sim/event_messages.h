// Turns plain events into messages, for those who ask.
#pragma once

#include "core/agent/event.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/events.pb.h"

namespace enfilade {

// For an event of the tick that ran last.
v1::Event ToMessage(const Model& model, const State& state, const Event& event);

}  // namespace enfilade
