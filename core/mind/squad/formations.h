// Where a squad's members stand out of combat.
#pragma once

#include <optional>

#include "core/mind/squad/team.h"

namespace enfilade {

// Single file in the leader's footsteps while it moves, and a wedge behind it when it halts.
void KeepFormation(const Team& team, float spacing_meters);

// Posts around the leader's zone, each watching a sector. With a threat, the sectors face it.
void PostGuards(const Team& team, std::optional<Vec3> threat);

}  // namespace enfilade
