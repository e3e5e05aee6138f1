// Whether a character or an event is one that a clause speaks of.
#pragma once

#include <string>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/events.pb.h"
#include "enfilade/v1/expectations.pb.h"

namespace enfilade {

// `actor` is a character, a group, a faction or `players`.
bool IsActor(const Rules& rules, const Character& character, const std::string& actor);

// For an event of the tick that ran last, and a pattern that has passed its checks.
bool Matches(const v1::EventPattern& pattern, const v1::Event& event, const Rules& rules,
             const Roster& roster);

// Such as "guard identified (contact: player-1)".
std::string EventText(const v1::Event& event);

}  // namespace enfilade
