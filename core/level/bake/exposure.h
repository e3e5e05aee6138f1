// Measures from where each tactical point can be seen.
#pragma once

#include "core/base/observer.h"
#include "core/base/system/executor.h"
#include "core/level/rays/bvh.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

// Fills in `exposure`, and the values of `points`.
void MeasureExposure(const Navmesh& navmesh, const Bvh& bvh, Executor& executor, Observer& observer,
                     TerrainData& data);

}  // namespace enfilade
