#include "core/level/bake/tiling.h"

#include <utility>

#include "core/base/status.h"
#include "core/level/bake/diagnosis.h"

namespace enfilade {
namespace {

// About 850 m square at the default cell size, and some twenty seconds of one core.
constexpr size_t kMostTilesUnasked = 1100;
constexpr size_t kMostTiles = 30'000;
// Bounds the work of sorting triangles into tiles, and the memory that it takes.
constexpr int64_t kMostTileEntries = 100'000'000;

// The tiles that a level's bounds cover, row by row.
class TileTable {
 public:
  TileTable(const Box& bounds, const Tiling& tiling)
      : tile_meters_(tiling.cell_size * kTileCells),
        margin_meters_(tiling.cell_size * (tiling.border_cells() + 1)),
        first_(PlaceOf(Flat(bounds.min) - margin_meters_)),
        size_(PlaceOf(Flat(bounds.max) + margin_meters_) - first_ + 1) {}

  size_t size() const { return static_cast<size_t>(size_.x) * size_.y; }
  glm::ivec2 PlaceAt(size_t index) const {
    return first_ + glm::ivec2(index % size_.x, index / size_.x);
  }

  template <typename Visit>
  void ForEachTouching(const Triangle& triangle, Visit&& visit) const {
    const Box box = BoundsOf(triangle);
    const glm::ivec2 first = PlaceOf(Flat(box.min) - margin_meters_) - first_;
    const glm::ivec2 last = PlaceOf(Flat(box.max) + margin_meters_) - first_;
    for (int row = first.y; row <= last.y; ++row) {
      for (int column = first.x; column <= last.x; ++column) visit(row * size_.x + column);
    }
  }

 private:
  glm::ivec2 PlaceOf(Vec2 point) const { return {glm::floor(point / tile_meters_)}; }

  float tile_meters_;
  float margin_meters_;
  glm::ivec2 first_;
  glm::ivec2 size_;
};

// Which tiles have a floor; nothing if those are more than `limit`, or the work too much.
std::optional<std::vector<bool>> TilesWithFloor(const Mesh& mesh, const TileTable& table,
                                                size_t limit) {
  std::vector<bool> has_floor(table.size());
  size_t tiles = 0;
  int64_t entries = 0;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle triangle = TriangleAt(mesh, i);
    const bool is_floor = FacesUp(AreaNormal(triangle));
    table.ForEachTouching(triangle, [&](size_t tile) {
      ++entries;
      if (!is_floor || has_floor[tile]) return;
      has_floor[tile] = true;
      ++tiles;
    });
    if (tiles > limit || entries > kMostTileEntries) return std::nullopt;
  }
  return has_floor;
}

std::optional<Tiling> TryTiling(const Mesh& mesh, const Box& bounds, float radius, float cell_size,
                                size_t tile_limit) {
  Tiling tiling;
  tiling.cell_size = cell_size;
  tiling.radius_cells = std::max(1, static_cast<int>(std::ceil(radius / cell_size - 0.01F)));
  tiling.lowest_meters = std::floor(bounds.min.y) - 1;
  const TileTable table(bounds, tiling);
  const std::optional<std::vector<bool>> has_floor = TilesWithFloor(mesh, table, tile_limit);
  if (!has_floor) return std::nullopt;

  std::vector<uint32_t> tile_at(table.size());
  for (size_t i = 0; i < table.size(); ++i) {
    tile_at[i] = tiling.tiles.size();
    if ((*has_floor)[i]) tiling.tiles.push_back({table.PlaceAt(i), {}});
  }
  for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    table.ForEachTouching(TriangleAt(mesh, i), [&](size_t tile) {
      if ((*has_floor)[tile]) tiling.tiles[tile_at[tile]].triangles.push_back(i);
    });
  }
  return tiling;
}

}  // namespace

absl::StatusOr<Tiling> TileLevel(const Mesh& mesh, const BakeSettings& settings,
                                 std::vector<std::string>& warnings) {
  const Box bounds = BoundsOf(mesh);
  const float radius = settings.agent_radius;
  if (settings.cell_size > 0) {
    std::optional<Tiling> tiling = TryTiling(mesh, bounds, radius, settings.cell_size, kMostTiles);
    if (tiling) return *std::move(tiling);
    return BadInput(
        "cells of %g m are too fine for a level of %s; raise --cell-size, or leave it out",
        settings.cell_size, ExtentText(bounds));
  }

  // Whole fractions of the radius keep soldiers exactly that far from walls.
  for (const float radii : {1.0F / 3, 0.5F, 1.0F, 2.0F, 4.0F, 8.0F, 16.0F}) {
    std::optional<Tiling> tiling =
        TryTiling(mesh, bounds, radius, radius * radii, kMostTilesUnasked);
    if (!tiling) continue;
    if (radii >= 0.5F) {
      warnings.push_back(absl::StrFormat(
          "the level measures %s, so it was baked with cells of %.2f m and narrow doors may be "
          "shut; --cell-size %.3f opens them, slowly. %s",
          ExtentText(bounds), tiling->cell_size, std::ceil(radius / 3 * 1000) / 1000,
          kScaleAdvice));
    }
    return *std::move(tiling);
  }
  return BadInput("the level has too many large, overlapping triangles to bake");
}

}  // namespace enfilade
