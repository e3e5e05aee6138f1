// Where a soldier looks.
#pragma once

#include "core/base/fields.h"
#include "core/base/ticks.h"

namespace enfilade {

struct Soldier;

struct Gaze {
  Vec3 glance_point{0};
  Tick glance_until = kLongAgo;
  ENFILADE_FIELDS(Gaze, (1, glance_point), (2, glance_until));
};

void LookAt(Soldier& soldier, Vec3 point);
void LookTowards(Soldier& soldier, float facing_degrees);

// Turns steadily round, the way of a soldier who has just come somewhere to search.
void LookAround(Soldier& soldier);

// Runs once a tick, after the skill and the navigator. A disturbance draws a glance, whatever the
// skill asked for. If nothing has a claim on its eyes, the soldier looks where it is going.
void SettleGaze(Soldier& soldier);

}  // namespace enfilade
