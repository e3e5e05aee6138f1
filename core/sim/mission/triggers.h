// Events that exist for scripts: triggers, and groups that are wiped out.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

// The `triggers` phase. It runs after bodies have moved, died and respawned.
void WatchForTriggers(const Frame& frame);

}  // namespace enfilade
