// Takes a hand-made surface for the navmesh, as it is.
#pragma once

#include "core/level/geometry/mesh.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

// Triangles may face either way. They are joined where their corners meet, or where a corner meets
// an edge, within 2 cm on the plan and a step's height. Islands are left for the caller to number.
NavmeshData HandMadeNavmesh(const Mesh& surface);

}  // namespace enfilade
