// Blows at close quarters.
#pragma once

#include <vector>

#include "core/agent/intent.h"
#include "core/world/bodies/damage.h"

namespace enfilade {

// True from the start of a swing to the end of its recovery.
inline bool IsSwinging(const ArchetypeRules& archetype, const Body& body, Tick now) {
  return now < body.brawl.blow_tick + archetype.strike.recovery_ticks;
}

// Begins a swing if the intent asks for one, and lands the one that is due: on the nearest enemy in
// front and in reach, or else on a prop. It writes only what no other slot reads in this phase.
void Swing(const WorldContext& context, Slot slot, const Intent& intent, Body& body,
           std::vector<Hit>& hits, std::vector<Event>& events);

}  // namespace enfilade
