// The steps of a bake that work on the whole navmesh. Each has a file of its own.
#pragma once

#include <span>
#include <vector>

#include "core/base/shapes/upright_box.h"
#include "core/base/system/executor.h"
#include "core/level/geometry/mesh.h"
#include "core/level/level.h"
#include "core/level/nav/navmesh.h"
#include "core/level/rays/bvh.h"

namespace enfilade {

// Takes a hand-made surface for the navmesh, as it is.

// Triangles may face either way. They are joined where their corners meet, or where a corner meets
// an edge, within 2 cm on the plan and a step's height. Islands are left for the caller to number.
NavmeshData HandMadeNavmesh(const Mesh& surface);

// Leads the navmesh through doorways that are only just wider than a body.

Navmesh OpenNarrowDoorways(Navmesh draft, const Bvh& bvh, float agent_radius);

// Splits polygons round blockers, so that shutting whole polygons shuts no more than it should.

// Afterwards each polygon is, on the plan, wholly inside or outside each box's footprint.
NavmeshData CarveFootprints(NavmeshData data, std::span<const UprightBox> boxes,
                            float agent_radius);

// Sorts a navmesh into islands, and leaves out those that nobody can be on.

struct SortedIslands {
  std::vector<Island> islands;  // The play space is first.
  std::vector<float> scores;    // By island, from ScoreIslands.
  NavmeshData navmesh;
};

enum class InsideSolids : uint8_t { kDrop, kKeep };

// Specks are always dropped.
SortedIslands SortIslands(const Navmesh& draft, const Bvh& bvh, const Box& level_bounds,
                          InsideSolids inside_solids, Executor& executor);

// Spreads landmarks over a navmesh.

std::vector<Landmark> PlaceLandmarks(const Navmesh& navmesh, Executor& executor);

}  // namespace enfilade
