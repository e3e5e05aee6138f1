// Whether a body is in cover, and how long it has shown itself. It is worked out from where the
// body is and how it stands, so it holds for players and the AI alike.
#pragma once

#include "core/world/world.h"

namespace enfilade {

// A body takes cover by hiding at it, and keeps it while it stays beside it.
void UpdateShelter(const WorldContext& context, Slot slot, Stance old_stance, Motion old_motion,
                   Body& body);

// Whether the body has cover that faces that way.
bool IsShelteredFrom(const CoverMap& covers, const Body& body, Vec3 shooter);

}  // namespace enfilade
