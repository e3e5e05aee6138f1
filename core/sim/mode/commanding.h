// Gives each side's commander what it may know, and carries its orders to the soldiers.
#pragma once

#include "core/mind/faction/command.h"
#include "core/sim/frame.h"

namespace enfilade {

// Commanders are at work in a mode, and while there are objectives.
bool HasCommander(const Rules& rules, const State& state, FactionId faction);

// One thought, whether it is due or not.
CommanderReasons RunCommander(const Model& model, FactionId faction, State& state);

// Passes a living player's request on to its commander. See AnswerRequest.
void PassOnRequest(const Model& model, Slot player, Job job, NavPoint place, State& state);

// The `command` phase.
void RunCommanders(const Frame& frame);

}  // namespace enfilade
