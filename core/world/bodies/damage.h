// Health: losing it, regaining it, and dying.
#pragma once

#include <span>
#include <vector>

#include "core/agent/event.h"
#include "core/world/world.h"

namespace enfilade {

struct Hit {
  Slot shooter = kNoSlot;  // It may be nobody.
  Slot victim = kNoSlot;
  int amount = 0;
  int prop = kNoBlocker;  // Set if a prop was hit and not a body.
  bool by_blast = false;
  bool by_blow = false;
  BodyZone zone = BodyZone::kNone;
};

// Applies one tick's hits together: two soldiers can kill each other, and where several hits land
// on one who dies, the kill goes to a random one of them. Reorders `hits`.
void ApplyHits(const WorldContext& context, std::span<Hit> hits, std::vector<Body>& bodies,
               std::vector<Event>& events);

void Kill(Slot victim, Slot killer, Tick now, Body& body, std::vector<Event>& events);

void Regenerate(const WorldContext& context, Body& body);

// The slot of whoever last wounded the body, or kNoSlot if another life now has that slot.
Slot LastToWound(const Body& body, std::span<const Body> bodies);

}  // namespace enfilade
