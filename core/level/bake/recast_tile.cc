#include "core/level/bake/recast_tile.h"

#include <cstring>
#include <memory>

#include <Recast.h>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/status.h"
#include "core/level/bake/lost_regions.h"

namespace enfilade {
namespace {

// Recast rounds a floor up and a ceiling down, so a gap always measures one cell less than it is.
constexpr int kHeadroomCells = 17;
constexpr int kClimbCells = 5;
static_assert(static_cast<int>(kHeadroomMeters / kCellHeightMeters + 0.01F) == kHeadroomCells + 1);
static_assert(static_cast<int>(kClimbMeters / kCellHeightMeters + 0.01F) == kClimbCells);
constexpr int kLeastRegionCells = 16;
constexpr int kMergedRegionCells = 1600;
constexpr float kOutlineErrorCells = 1.1F;
constexpr float kHeightSampleCells = 4;
constexpr float kHeightErrorMeters = 0.11F;
constexpr int kPolyCorners = 6;
constexpr uint16_t kRecastBorderBit = 0x8000;
// Recast names the neighbour of a floor by its place in the next column, in six bits.
constexpr int kMostStackedFloors = RC_NOT_CONNECTED;

using RecastPolys = std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)>;
using RecastHeights = std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)>;

// After many of its errors Recast goes on without the ground concerned, and tells only its log.
class RecastLog final : public rcContext {
 public:
  RecastLog() { enableTimer(false); }

  const std::string& first_error() const { return first_error_; }

 private:
  void doResetLog() override { first_error_.clear(); }
  void doLog(rcLogCategory category, const char* message, int /*length*/) override {
    if (category == RC_LOG_ERROR && first_error_.empty()) first_error_ = message;
  }

  std::string first_error_;
};

int WalkableSpansFrom(const rcSpan* span) {
  int count = 0;
  for (; span != nullptr; span = span->next) count += span->area != RC_NULL_AREA ? 1 : 0;
  return count;
}

// Recast works in the tile's own coordinates, with the origin at its corner, so that a tile far
// from the level's origin is baked as exactly as one near it.
class TileBaker {
 public:
  TileBaker(const Tiling& tiling, const Tile& tile, glm::dvec3 origin)
      : tiling_(tiling), tile_(tile), origin_(origin), first_cell_(tile.place * kTileCells) {}

  absl::Status Bake(const Mesh& mesh) {
    rcCompactHeightfield ground;
    RETURN_IF_ERROR(FindGround(mesh, ground));
    if (!rcErodeWalkableArea(&context_, tiling_.radius_cells, ground)) return TooIntricate();
    // Watersheds give the better polygons, but one can wind over itself, as on a spiral stair.
    if (rcBuildDistanceField(&context_, ground) && BuildPolys(ground, rcBuildRegions))
      return absl::OkStatus();
    context_.resetLog();
    return BuildPolys(ground, rcBuildRegionsMonotone) ? absl::OkStatus() : TooIntricate();
  }

  // Moves the height vertices into the level's coordinates, and from the tops of cells down onto
  // the real floor.
  void SettleHeights(const Bvh& bvh) {
    for (int i = 0; i < heights_->nverts; ++i) {
      // Recast lifts them by one cell more.
      const Vec3 top = Raised(Origin() + HeightVertex(i), -kCellHeightMeters);
      const Vec3 settled = Lift(Flat(top), FloorUnder(bvh, top));
      std::memcpy(&heights_->verts[3 * i], &settled, sizeof(settled));
    }
  }

  std::vector<TilePoly> Polys() const {
    std::vector<TilePoly> polys;
    polys.reserve(polys_->npolys);
    for (int i = 0; i < polys_->npolys; ++i) polys.push_back({CornersOf(i), HeightTrianglesOf(i)});
    return polys;
  }

 private:
  // The same bits from whichever tile a corner on a border is seen.
  Vec2 CellCorner(int x, int z) const {
    return {glm::dvec2(first_cell_ + glm::ivec2(x, z)) * double{tiling_.cell_size}};
  }

  Vec3 Origin() const { return Lift(CellCorner(0, 0), static_cast<float>(tiling_.lowest_meters)); }

  // Recast loses a wall of no thickness when rounding puts it in one cell and clips it by another.
  // Measured in cells and in binary fractions of one, nothing is rounded.
  Vec3 InCells(Vec3 point) const {
    const glm::dvec3 cells(point.x / double{tiling_.cell_size},
                           (point.y - tiling_.lowest_meters) / kCellHeightMeters,
                           point.z / double{tiling_.cell_size});
    const glm::ivec2 first = first_cell_ - tiling_.border_cells();
    return {glm::floor(cells * 256.0 + 0.5) / 256.0 - glm::dvec3(first.x, 0, first.y)};
  }

  // For messages, in the level's own coordinates.
  std::string CellText(int x, int z) const {
    const glm::dvec2 place = glm::dvec2(CellCorner(x, z)) + glm::dvec2(origin_.x, origin_.z);
    return absl::StrFormat("x = %.0f, z = %.0f", place.x, place.y);
  }

  absl::Status TooIntricate() const {
    return BadInput("the ground around %s is too intricate to bake (%s)",
                    CellText(kTileCells / 2, kTileCells / 2), context_.first_error());
  }

  absl::Status CheckStackedFloors(const rcHeightfield& solid) const {
    for (int column = 0; column < solid.width * solid.height; ++column) {
      const int floors = WalkableSpansFrom(solid.spans[column]);
      if (floors <= kMostStackedFloors) continue;
      return BadInput(
          "%d floors lie above each other at %s, and the limit is %d; list those that nobody uses "
          "under level.ignore, or give the level a hand-made navmesh in level.walkable",
          floors,
          CellText(column % solid.width - tiling_.border_cells(),
                   column / solid.width - tiling_.border_cells()),
          kMostStackedFloors);
    }
    return absl::OkStatus();
  }

  bool BuildPolys(rcCompactHeightfield& ground, decltype(&rcBuildRegions) build_regions) {
    polys_.reset(rcAllocPolyMesh());
    heights_.reset(rcAllocPolyMeshDetail());
    rcContourSet outlines;
    const bool outlined = build_regions(&context_, ground, tiling_.border_cells(),
                                        kLeastRegionCells, kMergedRegionCells) &&
                          rcBuildContours(&context_, ground, kOutlineErrorCells, 0, outlines);
    if (!outlined) return false;
    OutlineLostRegions(ground, outlines);
    return rcBuildPolyMesh(&context_, outlines, kPolyCorners, *polys_) &&
           rcBuildPolyMeshDetail(&context_, *polys_, ground, kHeightSampleCells * tiling_.cell_size,
                                 kHeightErrorMeters, *heights_) &&
           context_.first_error().empty();
  }

  absl::Status FindGround(const Mesh& mesh, rcCompactHeightfield& ground) {
    const int side = kTileCells + 2 * tiling_.border_cells();
    const Vec3 min(0);
    const Vec3 max(side, RC_SPAN_MAX_HEIGHT, side);
    rcHeightfield solid;
    if (!rcCreateHeightfield(&context_, solid, side, side, &min.x, &max.x, 1, 1))
      return TooIntricate();
    for (const uint32_t index : tile_.triangles) {
      const Triangle triangle = TriangleAt(mesh, index);
      const Triangle cells{InCells(triangle[0]), InCells(triangle[1]), InCells(triangle[2])};
      const uint8_t area = FacesUp(AreaNormal(triangle)) ? RC_WALKABLE_AREA : RC_NULL_AREA;
      if (!rcRasterizeTriangle(&context_, &cells[0].x, &cells[1].x, &cells[2].x, area, solid,
                               kClimbCells)) {
        return TooIntricate();
      }
    }
    // From here on Recast measures in metres.
    solid.cs = tiling_.cell_size;
    solid.ch = kCellHeightMeters;
    solid.bmin[0] = solid.bmin[2] = -tiling_.border_cells() * solid.cs;
    solid.bmax[0] = solid.bmax[2] = solid.bmin[0] + side * solid.cs;
    solid.bmax[1] *= solid.ch;

    rcFilterLowHangingWalkableObstacles(&context_, kClimbCells, solid);
    // These two filters need more headroom than the height that they are given, hence the - 1.
    // rcBuildCompactHeightfield needs only as much.
    rcFilterLedgeSpans(&context_, kHeadroomCells - 1, kClimbCells, solid);
    rcFilterWalkableLowHeightSpans(&context_, kHeadroomCells - 1, solid);
    RETURN_IF_ERROR(CheckStackedFloors(solid));
    const bool built =
        rcBuildCompactHeightfield(&context_, kHeadroomCells, kClimbCells, solid, ground);
    return built && context_.first_error().empty() ? absl::OkStatus() : TooIntricate();
  }

  // A cell's top is up to a cell above a level floor, and more above a slope. A floor lower than
  // that is the next step down or a crack, which would tilt the whole triangle.
  float FloorUnder(const Bvh& bvh, Vec3 top) const {
    constexpr float kSlack = 0.02F;
    const float deepest = kCellHeightMeters + 3 * tiling_.cell_size;
    const Vec3 from = Raised(top, 2 * kCellHeightMeters);
    const Vec3 to = Raised(top, -deepest);
    float height = top.y - kCellHeightMeters;
    if (const std::optional<RayHit> hit = bvh.Cast(from, to); hit && FacesUp(hit->normal)) {
      const float slope = Length(Flat(hit->normal)) / hit->normal.y;
      const float floor = Lerp(from.y, to.y, hit->share);
      if (floor >= height - 2 * tiling_.cell_size * slope - kSlack) height = floor;
    }
    // To the millimetre, so that a level floor is exactly level. Adding 0 turns -0 into 0.
    return std::round(height * 1000) / 1000 + 0.0F;
  }

  Vec3 HeightVertex(size_t index) const { return glm::make_vec3(&heights_->verts[3 * index]); }

  // Recast winds its polygons the other way round.
  std::vector<TileCorner> CornersOf(int poly) const {
    const uint16_t* vertices = &polys_->polys[poly * 2 * kPolyCorners];
    const uint16_t* across = vertices + kPolyCorners;
    const int count = std::find(vertices, across, RC_MESH_NULL_IDX) - vertices;
    std::vector<TileCorner> corners;
    for (int i = count - 1; i >= 0; --i) {
      const uint16_t* cell = &polys_->verts[3 * vertices[i]];
      // A polygon's height vertices begin with its own corners.
      const float height = HeightVertex(heights_->meshes[4 * poly] + i).y;
      int neighbor = across[(i + count - 1) % count];
      if (neighbor >= kRecastBorderBit) {
        neighbor = neighbor == RC_MESH_NULL_IDX ? kTileWall : kTileBorder;
      }
      corners.push_back({Lift(CellCorner(cell[0], cell[2]), height), neighbor});
    }
    return corners;
  }

  std::vector<Triangle> HeightTrianglesOf(int poly) const {
    const unsigned* part = &heights_->meshes[4 * poly];
    const unsigned first_vertex = part[0];
    std::vector<Triangle> triangles;
    for (unsigned i = part[2]; i < part[2] + part[3]; ++i) {
      const uint8_t* corners = &heights_->tris[4 * i];
      triangles.push_back({HeightVertex(first_vertex + corners[2]),
                           HeightVertex(first_vertex + corners[1]),
                           HeightVertex(first_vertex + corners[0])});
    }
    if (triangles.empty()) {
      triangles.push_back({HeightVertex(first_vertex + 2), HeightVertex(first_vertex + 1),
                           HeightVertex(first_vertex)});
    }
    return triangles;
  }

  const Tiling& tiling_;
  const Tile& tile_;
  glm::dvec3 origin_;  // The mesh's.
  glm::ivec2 first_cell_;
  RecastLog context_;
  RecastPolys polys_{nullptr, rcFreePolyMesh};
  RecastHeights heights_{nullptr, rcFreePolyMeshDetail};
};

}  // namespace

absl::StatusOr<BakedTile> BakeTile(const Mesh& mesh, const Bvh& bvh, const Tiling& tiling,
                                   const Tile& tile) {
  TileBaker baker(tiling, tile, mesh.origin);
  RETURN_IF_ERROR(baker.Bake(mesh));
  baker.SettleHeights(bvh);
  return BakedTile{tile.place, baker.Polys()};
}

}  // namespace enfilade
