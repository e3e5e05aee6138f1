// What soldiers notice of those who are not their enemies: neutrals, and fallen friends.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

void LeaveRemains(const Model& model, Slot victim, State& state);

// Alarms those who see a friend fall, or come upon the place, and knew of no fight.
void NoticeRemains(const Frame& frame);

// Fills Scratch::neutrals, for those who may fire or throw in this tick.
void NoticeNeutrals(const Frame& frame);

}  // namespace enfilade
