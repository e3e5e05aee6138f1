// The suppression meter: bullets that hit or pass near fill it, and time drains it.
#pragma once

#include <span>
#include <vector>

#include "core/world/world.h"

namespace enfilade {

struct NearMiss {
  Slot victim = kNoSlot;
  bool hit = false;
  Sound shot;
};

// Of the shooter's enemies, along a bullet's flight. A wall does not keep one from noticing a
// bullet that strikes it.
void FindNearMisses(const WorldContext& context, const Sound& shot, Vec3 from, Vec3 to, Slot hit,
                    float radius_meters, std::vector<NearMiss>& near_misses);

// Of several in one tick, a body remembers the one that hit.
void ApplyNearMisses(const WorldContext& context, std::span<const NearMiss> near_misses,
                     std::vector<Body>& bodies);

void DrainSuppression(const WorldContext& context, Body& body);

}  // namespace enfilade
