// The flight of a rocket or a bolt, which ends at the first wall or body.
#pragma once

#include <vector>

#include "core/world/bodies/damage.h"
#include "core/world/bodies/suppression.h"
#include "core/world/world.h"

namespace enfilade {

// Moves it on by one tick. If it strikes something, its `burst_tick` becomes the present.
void FlyFired(const WorldContext& context, Projectile& projectile, std::vector<Hit>& hits,
              std::vector<NearMiss>& near_misses);

}  // namespace enfilade
