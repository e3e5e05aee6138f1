// Starts the match, and runs its script, timers and sequences.
#pragma once

#include "core/sim/frame.h"
#include "enfilade/v1/events.pb.h"

namespace enfilade {

// Those of the last tick's events that the script or a sequence could want. They are named before
// this tick's commands, which may give a slot to someone else.
std::vector<v1::Event> NewsForScript(const Model& model, const State& state);

// Runs handlers in the order of their events, then the timers that are due, then sequences.
void RunMission(const Frame& frame, std::span<const v1::Event> news);

// How many more must join before the match starts.
int PlayersAwaited(const Rules& rules, const State& state);

}  // namespace enfilade
