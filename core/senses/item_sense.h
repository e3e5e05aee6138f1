// Whether a faction has the place of a pickup or a dropped weapon in view.
#pragma once

#include <span>

#include "core/agent/intent.h"
#include "core/world/haze.h"
#include "core/world/world.h"

namespace enfilade {

// One of its soldiers must see the place from within 40 m, or stand beside it.
bool SeesItemPlace(const WorldContext& context, const Haze& haze, std::span<const Intent> intents,
                   FactionId faction, Vec3 place);

}  // namespace enfilade
