// The tick.
#pragma once

#include <span>
#include <vector>

#include "core/base/observer.h"
#include "core/base/system/executor.h"
#include "core/sim/frame.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

// Runs one tick and returns its events. Once the match has ended, it changes nothing.
// Neither `observer`, which may be null, nor `inquiry` has any effect on the state.
const std::vector<Event>& Step(const Model& model, State& state,
                               std::span<const v1::Command> commands, Scratch& scratch,
                               Executor& executor, Observer* observer = nullptr,
                               Inquiry inquiry = {});

// The next tick up to its routes, for explanations: everyone decides, and nobody acts.
void ThinkAhead(const Frame& frame);

}  // namespace enfilade
