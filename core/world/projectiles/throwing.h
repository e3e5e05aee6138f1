// A grenade is thrown by an intent, for the AI and for players alike.
#pragma once

#include <vector>

#include "core/agent/event.h"
#include "core/agent/intent.h"
#include "core/world/world.h"

namespace enfilade {

Pouch NewPouch(const Rules& rules, const ArchetypeRules& archetype);

// Runs before the body moves, so that the arc starts where the mind planned it.
void ThrowGrenade(const WorldContext& context, Slot slot, const Intent& intent, Pouch& pouch,
                  std::vector<Projectile>& thrown, std::vector<Event>& events);

}  // namespace enfilade
