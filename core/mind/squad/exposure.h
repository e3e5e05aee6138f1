// What a dash would cost a member, by what its leader knows of the enemy.
#pragma once

#include "core/mind/squad/team.h"

namespace enfilade {

// The time in the sights of each enemy, added up, beyond what staying where it is would cost. An
// enemy counts for less the farther away he is, and for less while his head is down.
float AddedExposureSeconds(const Team& team, const Member& member, const Place& post);

}  // namespace enfilade
