// Tells the place that was built to fight in from its roofs and from the empty ground round it.
#pragma once

#include <span>
#include <vector>

#include "core/base/system/executor.h"
#include "core/level/level.h"
#include "core/level/nav/navmesh.h"
#include "core/level/rays/bvh.h"

namespace enfilade {

struct IslandGround {
  Island island;
  std::span<const PolyId> polys;
};

// By island, in what may be read as square metres of rooms and streets. The best is the play space.
std::vector<float> ScoreIslands(const Navmesh& navmesh, const Bvh& bvh,
                                std::span<const IslandGround> islands, Executor& executor);

}  // namespace enfilade
