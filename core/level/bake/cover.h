// Finds cover along the walls of the navmesh.
#pragma once

#include <vector>

#include "core/base/system/executor.h"
#include "core/level/rays/bvh.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

std::vector<Cover> FindCover(const Navmesh& navmesh, const Bvh& bvh, float agent_radius,
                             Executor& executor);

}  // namespace enfilade
