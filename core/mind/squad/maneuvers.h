// The manoeuvres and formations that the planner can choose. Each kind has a file of its own.
#pragma once

#include <optional>

#include "core/mind/squad/team.h"

namespace enfilade {

// Bounding overwatch, forwards or back: two elements leapfrog along a route, and each moves only
// while the other is placed to cover it.

// `plan` must have its manoeuvre, reason and threat. Returns false if no way leads to the goal.
bool BeginBounds(const Team& team, Plan plan, NavPoint goal);

// Runs one turn of the bounds, and ends the plan at the end of the route.
void ContinueBounds(const Team& team);

// Fix and flank: one element keeps an enemy's head down, while the other goes round to his side.

// Returns false if there is no place at his side with a safe enough way to it.
bool BeginFlanking(const Team& team, const Contact& enemy);

void ContinueFlanking(const Team& team);

// Where a squad's members stand out of combat.

// Single file in the leader's footsteps while it moves, and a wedge behind it when it halts.
void KeepFormation(const Team& team, float spacing_meters);

// Posts around the leader's zone, each watching a sector. With a threat, the sectors face it.
void PostGuards(const Team& team, std::optional<Vec3> threat);

}  // namespace enfilade
