// Lays out the tactical points and joins them.
#pragma once

#include "core/level/tactical/terrain.h"

namespace enfilade {

// A grid on every storey, 2 m apart or wider on a huge level, with more points wherever the grid
// misses a doorway, a stair or a nook. Fills in `points`, without their values, and `edges`.
TerrainData LayOutTacticalGraph(const Navmesh& navmesh);

}  // namespace enfilade
