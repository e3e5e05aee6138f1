// Opening the doors in a soldier's way, and breaking those that it believes to be locked.
#pragma once

#include "core/agent/intent.h"

namespace enfilade {

struct MutableSoldier;

// Tries the door if it is within reach, and returns whether it is.
bool WorkDoor(MutableSoldier& soldier, int door);

// Works any door that the soldier believes to be shut, and is about to walk into.
void WorkDoorAhead(MutableSoldier& soldier);

}  // namespace enfilade
