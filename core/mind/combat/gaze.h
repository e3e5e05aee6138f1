// Where a soldier looks.
#pragma once
#include "core/base/vec.h"

namespace enfilade {

struct MutableSoldier;

void LookAt(MutableSoldier& soldier, Vec3 point);
void LookAlongWeapon(MutableSoldier& soldier);
// The facing then moves on at that rate, until the next thought.
void LookTowards(MutableSoldier& soldier, float facing_degrees, float degrees_per_second = 0);

// Turns steadily round, as a soldier does on reaching a place to search.
void LookAround(MutableSoldier& soldier);

// Runs in each thought, after the skill. A disturbance draws a glance, whatever the
// skill asked for. With nothing else to look at, the soldier looks where it is going.
void SettleGaze(MutableSoldier& soldier);

// Runs whenever it thinks or acts, after steering and aiming, and points the view at what the
// soldier watches.
void TurnHead(MutableSoldier& soldier);

}  // namespace enfilade
