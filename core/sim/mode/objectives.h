// The truth about objectives: how bodies capture, use, carry and lose them.
#pragma once

#include <string_view>
#include <vector>

#include "core/sim/frame.h"

namespace enfilade {

// Whether any is active, and not yet done or lost.
bool HasObjectivesInPlay(const State& state);

// The living members of any side who are in its area, in order of slot.
std::vector<Slot> ThoseAt(const Rules& rules, const State& state, const Cylinder& area);

void ReportChange(const Rules& rules, const Objective& objective, Slot actor,
                  std::string_view change, State& state);

// Part of the `objectives` phase.
void WorkObjectives(const Frame& frame);

}  // namespace enfilade
