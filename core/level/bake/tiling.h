// Divides a level into the square tiles that are baked one by one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/level/geometry/mesh.h"
#include "core/level/level.h"

namespace enfilade {

// The side of a tile. One tile has its corner at the origin.
inline constexpr int kTileCells = 192;
inline constexpr float kCellHeightMeters = 0.1F;

// The highest step that a soldier can walk up.
inline constexpr float kClimbMeters = 0.5F;
// The cosine of 46 degrees, so that rounding cannot shut a ramp of 45.
inline constexpr float kLeastFloorNormalY = 0.6947F;

inline bool FacesUp(Vec3 normal) { return normal.y > kLeastFloorNormalY * Length(normal); }

struct Tile {
  glm::ivec2 place{0};
  std::vector<uint32_t> triangles;  // Those that may touch the tile or its border.
};

struct Tiling {
  float cell_size = 0;
  int radius_cells = 0;
  double lowest_meters = 0;  // The height of the lowest cell.
  std::vector<Tile> tiles;   // Only those with something to walk on.

  // How far a tile looks into its neighbours, so that both see the same ground where they meet.
  int border_cells() const { return radius_cells + 3; }
};

absl::StatusOr<Tiling> TileLevel(const Mesh& mesh, const BakeSettings& settings,
                                 std::vector<std::string>& warnings);

}  // namespace enfilade
