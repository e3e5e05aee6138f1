// Whether a soldier can tell if a blocker stands at a place.
#pragma once

#include "core/agent/intent.h"
#include "core/base/shapes/upright_box.h"
#include "core/world/haze.h"
#include "core/world/world.h"

namespace enfilade {

// Tests by touch in every tick, and by sight five times a second.
bool PerceivesPlace(const WorldContext& context, const Haze& haze, Slot slot, Awareness awareness,
                    const UprightBox& box);

}  // namespace enfilade
