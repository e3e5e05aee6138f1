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

// Finds the shooter's enemies whom a bullet passed near. A soldier behind a wall still notices a
// bullet that strikes the wall.
void FindNearMisses(const WorldContext& context, const Sound& shot, Vec3 from, Vec3 to, Slot hit,
                    float radius_meters, std::vector<NearMiss>& near_misses);

// Of several bullets in one tick, a body remembers the one that hit it.
void ApplyNearMisses(const WorldContext& context, std::span<const NearMiss> near_misses,
                     std::vector<Body>& bodies);

void DrainSuppression(const WorldContext& context, Body& body);

}  // namespace enfilade
