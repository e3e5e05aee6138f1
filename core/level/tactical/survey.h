// How the bake finds what a Terrain holds. Each step has a file of its own.
#pragma once

#include <vector>

#include "core/base/observer.h"
#include "core/base/system/executor.h"
#include "core/level/rays/bvh.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

// Lays out the tactical points and joins them.

// A grid on every storey, 2 m apart or wider on a huge level, with more points wherever the grid
// misses a doorway, a stair or a nook. Fills in `points`, without their values, and `edges`.
TerrainData LayOutTacticalGraph(const Navmesh& navmesh);

// Measures from where each tactical point can be seen.

// Fills in `exposure`, and the values of `points`.
void MeasureExposure(const Navmesh& navmesh, const Bvh& bvh, Executor& executor, Observer& observer,
                     TerrainData& data);

// Finds cover along the walls of the navmesh.

std::vector<Cover> FindCover(const Navmesh& navmesh, const Bvh& bvh, float agent_radius,
                             Executor& executor);

}  // namespace enfilade
