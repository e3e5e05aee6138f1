// Turns plain events into messages, for those who ask.
#pragma once

#include "core/agent/event.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/events.pb.h"

namespace enfilade {

// `event` must be of the tick that ran last.
v1::Event ToMessage(const Model& model, const State& state, const Event& event);

// `line` is the name of one of the scenario's lines, or else the words themselves.
v1::Said WordsOf(const Rules& rules, const std::string& line);

// Adds an event of a kind that has no plain struct. Only the `kind` of `message` need be set.
void AddEvent(Slot actor, const v1::Event& message, State& state);

// Equal messages give equal bytes, even if they hold maps.
std::string StableBytes(const google::protobuf::MessageLite& message);

}  // namespace enfilade
