// Spreads landmarks over a navmesh.
#pragma once

#include <vector>

#include "core/base/system/executor.h"
#include "core/level/level.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

std::vector<Landmark> PlaceLandmarks(const Navmesh& navmesh, Executor& executor);

}  // namespace enfilade
