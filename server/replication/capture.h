// From a state to its frame.
#pragma once

#include <memory>

#include "server/replication/frame.h"

namespace enfilade {

// What a spectator of everything needs: no players' own states, and no beliefs.
std::shared_ptr<TickFrame> CaptureFrame(const Model& model, const State& state, uint32_t round);

// Fills in `side_modes` for that side, unless it is there already.
void CaptureSideMode(const Model& model, const State& state, FactionId side, TickFrame& frame);

// The events of the tick that ran last.
FrameEvents CaptureEvents(const Model& model, const State& state);

}  // namespace enfilade
