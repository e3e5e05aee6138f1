// How factions come to know of objectives: by what the mode makes public, and by seeing.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

// Part of the `objectives` phase.
void NoticeObjectives(const Frame& frame);

}  // namespace enfilade
