// Bodies on links.
#pragma once

#include <span>
#include <vector>

#include "core/agent/event.h"
#include "core/agent/intent.h"
#include "core/level/links.h"
#include "core/world/world.h"

namespace enfilade {

// Puts those who ask for a free link on it, in order of slot.
void BeginTraversals(const WorldContext& context, const std::vector<Link>& links,
                     std::span<const Intent> intents, std::vector<Body>& bodies,
                     std::vector<Event>& events);

// Moves the body along its link for one tick.
void ContinueTraversal(TickRate rate, Body& body);

}  // namespace enfilade
