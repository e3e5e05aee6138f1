// Where a bullet goes. A body is an upright cylinder, with a narrower one on top for its head.
#pragma once

#include "core/world/world.h"

namespace enfilade {

struct Bullet {
  Slot shooter = kNoSlot;
  Vec3 from{0};
  Vec3 direction{0};  // A unit vector.
  float range_meters = 0;
  Slot spared = kNoSlot;  // The target of a shot that was rolled as a miss. It cannot be hit.
  float lag_ticks = 0;
};

struct Impact {
  Vec3 position{0};
  Slot victim = kNoSlot;
  int blocker = kNoBlocker;
  BodyZone zone = BodyZone::kNone;
  bool struck = false;  // Otherwise it ran out of range.
};

// The first wall, blocker or living body. Without friendly fire, bullets pass through friends.
Impact Trace(const WorldContext& context, const Bullet& bullet);

// Where the bullet would stop if there were no bodies.
Vec3 EndPastBodies(const WorldContext& context, const Bullet& bullet);

// A direction within a cone of this full width around `axis`.
Vec3 Scatter(Vec3 axis, float spread_degrees, Random& dice);

}  // namespace enfilade
