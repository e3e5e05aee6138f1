// Who learns of a projectile. The search starts from the projectile, so soldiers who are far from
// any cost nothing.
#pragma once

#include <optional>
#include <span>

#include "core/agent/intent.h"
#include "core/world/haze.h"
#include "core/world/world.h"

namespace enfilade {

// Whether soldiers look for it in this tick.
bool IsGlanceDue(const WorldContext& context, const Projectile& projectile);

// What a witness sees or hears of it now, if anything.
std::optional<ProjectilePercept> PerceiveAgain(const WorldContext& context, const Haze& haze,
                                               std::span<const Intent> intents, BodyId witness,
                                               const Projectile& projectile);

// Adds a witness for each soldier nearby who sees it, hears it land, or is in earshot of a friend
// who threw it or did either of those earlier.
void FindWitnesses(const WorldContext& context, const Haze& haze, std::span<const Intent> intents,
                   Projectile& projectile);

}  // namespace enfilade
