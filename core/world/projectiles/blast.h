// Whom a bursting projectile hurts, and what it breaks.
#pragma once

#include <vector>

#include "core/world/bodies/damage.h"
#include "core/world/world.h"

namespace enfilade {

// Without friendly fire it spares the owner and his friends.
void AddBlastHits(const WorldContext& context, const Projectile& projectile,
                  std::vector<Hit>& hits);

}  // namespace enfilade
