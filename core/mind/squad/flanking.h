// Fix and flank: one element keeps an enemy's head down, while the other goes round to his side.
#pragma once

#include "core/mind/squad/team.h"

namespace enfilade {

// Returns false if there is no place at his side with a safe enough way to it.
bool BeginFlanking(const Team& team, const Contact& enemy);

void ContinueFlanking(const Team& team);

}  // namespace enfilade
