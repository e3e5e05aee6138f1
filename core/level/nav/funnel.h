// Pulls a string tight through a corridor: polygons of which each is a neighbour of the next.
#pragma once

#include <span>
#include <vector>

#include "core/level/nav/navmesh.h"

namespace enfilade {

struct Corner {
  Vec3 position{0};
  bool is_goal = false;
};

// Where to head from `from`, which is in the corridor's first polygon, to reach `goal` in its
// last. Never a corner within a centimetre of `from`. Reads no further than it must.
Corner FirstCorner(const Navmesh& navmesh, std::span<const PolyId> corridor, Vec3 from, Vec3 goal);

// The ends and every corner, and more points where the line must bend to follow the floor.
std::vector<Vec3> StraightPath(const Navmesh& navmesh, std::span<const PolyId> corridor, Vec3 from,
                               Vec3 to);

float PathLength(std::span<const Vec3> points);

}  // namespace enfilade
