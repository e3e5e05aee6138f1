// Bounding overwatch, forwards or back: two elements leapfrog along a route, and each moves only
// while the other is placed to cover it.
#pragma once

#include "core/mind/squad/team.h"

namespace enfilade {

// `plan` must have its manoeuvre, reason and threat. Returns false if no way leads to the goal.
bool BeginBounds(const Team& team, Plan plan, NavPoint goal);

// Runs one turn of the bounds, and ends the plan at the end of the route.
void ContinueBounds(const Team& team);

}  // namespace enfilade
