// Taking and leaving mounted guns.
#pragma once

#include <span>

#include "core/agent/intent.h"
#include "core/world/world.h"

namespace enfilade {

// A gun goes to the first by slot who asks for it and stands at it.
void MountTurrets(const Rules& rules, std::span<const Intent> intents, World& world);

}  // namespace enfilade
