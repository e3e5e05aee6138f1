// A level's navmesh as Detour sees it, for benchmark baselines and test oracles.
#pragma once

#include <memory>

#include <absl/status/statusor.h>

#include "core/level/level.h"

class dtNavMesh;  // NOLINT(readability-identifier-naming)

namespace enfilade {

// It has the tiles that Recast made, and Detour joins them by its own rules. So the level must have
// no blockers and no hand-made navmesh, whose corners do not lie on the bake's grid.
absl::StatusOr<std::shared_ptr<dtNavMesh>> MakeDetourMesh(const Level& level);

}  // namespace enfilade
