// A town 500 m square: ten blocks by ten of houses, yards and squares.
#pragma once

#include "core/level/geometry/mesh.h"

namespace enfilade {

// Benchmark figures are comparable only while this stays as it is; a test pins its hash.
Mesh TownLevel();

}  // namespace enfilade
