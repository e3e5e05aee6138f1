// Events that exist for scripts: triggers, and groups that are wiped out.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

// Runs last in a tick, when everyone is where the tick has left them.
void WatchForTriggers(const Frame& frame);

}  // namespace enfilade
