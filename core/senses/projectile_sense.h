// Who comes to know of a projectile. It starts from the projectile, so those far from any pay
// nothing.
#pragma once

#include <span>

#include "core/agent/intent.h"
#include "core/world/haze.h"
#include "core/world/world.h"

namespace enfilade {

// Adds a witness for each soldier nearby who sees it, hears it land, or is in earshot of a friend
// who threw it or did either of those earlier.
void FindWitnesses(const WorldContext& context, const Haze& haze, std::span<const Intent> intents,
                   Projectile& projectile);

}  // namespace enfilade
