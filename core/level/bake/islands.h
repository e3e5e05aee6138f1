// Sorts a navmesh into islands, and leaves out those that nobody can be on.
#pragma once

#include <vector>

#include "core/base/system/executor.h"
#include "core/level/level.h"
#include "core/level/nav/navmesh.h"
#include "core/level/rays/bvh.h"

namespace enfilade {

struct SortedIslands {
  std::vector<Island> islands;  // The play space is first.
  std::vector<float> scores;    // By island, from ScoreIslands.
  NavmeshData navmesh;
};

enum class InsideSolids : uint8_t { kDrop, kKeep };

// Specks are always dropped.
SortedIslands SortIslands(const Navmesh& draft, const Bvh& bvh, const Box& level_bounds,
                          InsideSolids inside_solids, Executor& executor);

}  // namespace enfilade
