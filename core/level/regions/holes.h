// Finds the doorways, windows and gaps in a level's walls, by rays at eye height.
#pragma once

#include <vector>

#include "core/level/nav/navmesh.h"
#include "core/level/rays/bvh.h"

namespace enfilade {

struct WallHole {
  Vec3 at{0};          // The middle of its lower edge, halfway through the wall.
  Vec2 through{0, 1};  // At right angles to the wall.
  float width_meters = 0;
  float height_meters = 0;
  float sill_meters = 0;  // Above the floor from which it was found.
  bool has_lintel = false;

  // Whether someone who walks from one place to the other goes through it.
  bool IsCrossedBy(Vec3 from, Vec3 to) const;
  // Holds the ground in it.
  Box Bounds() const;
};

// Looks along every wall that is near the navmesh's edge, so walls may stand at any angle and have
// any thickness. Furniture below eye height is not seen. Some of the holes divide nothing.
std::vector<WallHole> FindWallHoles(const Navmesh& navmesh, const Bvh& bvh);

}  // namespace enfilade
