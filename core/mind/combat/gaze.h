// Where a soldier looks.
#pragma once
#include "core/base/vec.h"

namespace enfilade {

struct MutableSoldier;

void LookAt(MutableSoldier& soldier, Vec3 point);
void LookTowards(MutableSoldier& soldier, float facing_degrees);

// Turns steadily round, as a soldier does on reaching a place to search.
void LookAround(MutableSoldier& soldier);

// Runs once a tick, after the skill and the navigator. A disturbance draws a glance, whatever the
// skill asked for. With nothing else to look at, the soldier looks where it is going.
void SettleGaze(MutableSoldier& soldier);

}  // namespace enfilade
