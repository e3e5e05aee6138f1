// Characters who lie waiting for a friend.
#pragma once

#include "core/sim/frame.h"

namespace enfilade {

void Revive(Slot slot, Slot helper, int health, State& state);

// The health with which this body gets up when it is revived.
int RevivedHealth(const Rules& rules, const Body& body);

// Those who have had help for long enough get up, and those whose time is out die.
void TendDowned(const Frame& frame);

}  // namespace enfilade
