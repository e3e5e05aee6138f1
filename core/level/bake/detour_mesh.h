// A level's navmesh as Detour sees it, for benchmark baselines and test oracles.
#pragma once

#include <memory>

#include <absl/status/statusor.h>

#include "core/level/level.h"

class dtNavMesh;  // NOLINT(readability-identifier-naming)

namespace enfilade {

// Polygons that the bake left out, such as the floor inside a closed box, have no flags, so
// Detour's default filter passes them over. Users link Recast::Detour.
absl::StatusOr<std::shared_ptr<dtNavMesh>> MakeDetourMesh(const Level& level);

}  // namespace enfilade
