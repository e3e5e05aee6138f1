// Bakes one tile with Recast.
#pragma once

#include <vector>

#include <absl/status/statusor.h>

#include "core/level/bake/tiling.h"
#include "core/level/geometry/mesh.h"
#include "core/level/rays/bvh.h"

namespace enfilade {

// In the place of a neighbour's index.
inline constexpr int kTileWall = -1;
inline constexpr int kTileBorder = -2;

// A corner of a polygon, and what lies across the edge from it to the next corner.
struct TileCorner {
  Vec3 position;
  int neighbor;
};

// Corners and triangles are in the order that Navmesh wants.
struct TilePoly {
  std::vector<TileCorner> corners;
  std::vector<Triangle> height_triangles;  // At least one.
};

struct BakedTile {
  glm::ivec2 place{0};
  std::vector<TilePoly> polys;
};

absl::StatusOr<BakedTile> BakeTile(const Mesh& mesh, const Bvh& bvh, const Tiling& tiling,
                                   const Tile& tile);

}  // namespace enfilade
