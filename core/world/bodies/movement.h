// Moves and turns a body by its intent, for the AI and for players alike.
#pragma once

#include "core/agent/intent.h"
#include "core/world/bodies/crowding.h"
#include "core/world/world.h"

namespace enfilade {

// Also brings its shelter, health and suppression up to date. Reads other bodies only through the
// index, so all bodies can move at once.
void MoveBody(const WorldContext& context, Slot slot, const Intent& intent, Crowd& crowd,
              Body& body);

// A player turns at once, and the AI at its turning speed.
void TurnBody(const BodyRules& rules, const Intent& intent, Body& body);

void Face(float facing_degrees, Body& body);

}  // namespace enfilade
