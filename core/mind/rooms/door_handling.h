// Opening the doors in a soldier's way, and breaking those that it believes to be locked.
#pragma once

#include "core/agent/intent.h"

namespace enfilade {

struct MutableSoldier;

// Tries to open the door, or strikes one that it knows to be locked and can break. Returns false if
// the door is out of reach.
bool WorkDoor(MutableSoldier& soldier, int door);

// Works any door that the soldier believes to be shut, and is about to walk into.
void WorkDoorAhead(MutableSoldier& soldier);

}  // namespace enfilade
