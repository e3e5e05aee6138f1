// Tells whether a level's floor faces down, which would leave only its roofs to stand on.
#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "core/level/geometry/mesh.h"
#include "core/level/rays/bvh.h"

namespace enfilade {

// An error if most of it does, and a warning if some does or may. `bvh` is that of `mesh`.
absl::Status CheckFloorFacing(const Mesh& mesh, const Bvh& bvh, std::vector<std::string>& warnings);

}  // namespace enfilade
