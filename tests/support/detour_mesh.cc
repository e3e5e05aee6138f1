#include "tests/support/detour_mesh.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include "core/base/status.h"
#include "core/level/bake/tiling.h"

namespace enfilade {
namespace {

// Recast's marks in the place of a neighbour. A border has the number of its side added.
constexpr uint16_t kRecastNothing = 0xFFFF;
constexpr uint16_t kRecastBorder = 0x8000;

using TileCell = glm::vec<3, uint16_t>;

// Adds the item if it is not there yet.
template <typename T>
size_t IndexIn(std::vector<T>& items, const T& item) {
  const size_t index = std::ranges::find(items, item) - items.begin();
  if (index == items.size()) items.push_back(item);
  return index;
}

// Turns the polygons of one tile back into Recast's arrays, from which Detour builds.
class DetourTile {
 public:
  // `polys` are ascending.
  DetourTile(const Level& level, glm::ivec2 place, std::span<const PolyId> polys)
      : level_(level),
        place_(place),
        polys_(polys),
        cell_meters_(level.settings().cell_size),
        origin_(Lift(Vec2(place * kTileCells) * cell_meters_, level.bounds().min.y - 1)) {}

  absl::Status AddTo(dtNavMesh& mesh) {
    for (const PolyId poly : polys_) RETURN_IF_ERROR(AddPoly(poly));
    const std::vector<uint16_t> flags(polys_.size(), 1);
    const std::vector<uint8_t> areas(polys_.size());
    const Vec3 far = Lift(Flat(origin_) + cell_meters_ * kTileCells, level_.bounds().max.y + 1);
    dtNavMeshCreateParams params{};
    params.verts = &cells_.front().x;
    params.vertCount = static_cast<int>(cells_.size());
    params.polys = outlines_.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(polys_.size());
    params.nvp = DT_VERTS_PER_POLYGON;
    params.detailMeshes = height_parts_.front().data();
    params.detailVerts = &height_vertices_.front().x;
    params.detailVertsCount = static_cast<int>(height_vertices_.size());
    params.detailTris = height_triangles_.front().data();
    params.detailTriCount = static_cast<int>(height_triangles_.size());
    params.tileX = place_.x;
    params.tileY = place_.y;
    for (int axis = 0; axis < 3; ++axis) {
      params.bmin[axis] = origin_[axis];
      params.bmax[axis] = far[axis];
    }
    params.walkableHeight = kHeadroomMeters;
    params.walkableRadius = level_.settings().agent_radius;
    params.walkableClimb = kClimbMeters;
    params.cs = cell_meters_;
    params.ch = kCellHeightMeters;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (dtCreateNavMeshData(&params, &data, &size) &&
        dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
      return absl::OkStatus();
    }
    dtFree(data);
    return BadInput("Detour refused a tile of the level");
  }

 private:
  TileCell CellOf(Vec3 point) const {
    return {glm::round((point - origin_) / Vec3(cell_meters_, kCellHeightMeters, cell_meters_))};
  }

  uint16_t Across(const NavEdge& edge) const {
    const TileCell from = CellOf(edge.from);
    const TileCell to = CellOf(edge.to);
    if (from.x == 0 && to.x == 0) return kRecastBorder;
    if (from.z == kTileCells && to.z == kTileCells) return kRecastBorder + 1;
    if (from.x == kTileCells && to.x == kTileCells) return kRecastBorder + 2;
    if (from.z == 0 && to.z == 0) return kRecastBorder + 3;
    const auto found = std::ranges::find(polys_, edge.neighbor);
    return found == polys_.end() ? kRecastNothing : found - polys_.begin();
  }

  // Recast winds its polygons the other way round, and does not split an edge on a border.
  absl::Status AddPoly(PolyId poly) {
    const std::span<const NavEdge> edges = level_.navmesh().EdgesOf(poly);
    std::array<uint16_t, 2 * DT_VERTS_PER_POLYGON> outline{};
    outline.fill(kRecastNothing);
    std::vector<Vec3> corners;
    for (size_t i = edges.size(); i-- > 0;) {
      const uint16_t across = Across(edges[i]);
      const bool is_border = across >= kRecastBorder && across != kRecastNothing;
      if (is_border && across == Across(edges[(i + 1) % edges.size()])) continue;
      if (corners.size() == DT_VERTS_PER_POLYGON)
        return BadInput("polygon %d has too many corners for Detour", poly);
      outline[corners.size()] = IndexIn(cells_, CellOf(edges[i].to));
      outline[DT_VERTS_PER_POLYGON + corners.size()] = across;
      corners.push_back(edges[i].to);
    }
    outlines_.insert(outlines_.end(), outline.begin(), outline.end());
    AddHeights(level_.navmesh().HeightTrianglesOf(poly), std::move(corners));
    return absl::OkStatus();
  }

  // A polygon's height vertices begin with its own corners.
  void AddHeights(std::span<const Triangle> sloping, std::vector<Vec3> vertices) {
    std::vector<Triangle> triangles(sloping.begin(), sloping.end());
    for (size_t i = 2; sloping.empty() && i < vertices.size(); ++i)
      triangles.push_back({vertices[i], vertices[i - 1], vertices[0]});
    const auto first_triangle = static_cast<unsigned>(height_triangles_.size());
    const auto index = [&](Vec3 vertex) { return static_cast<uint8_t>(IndexIn(vertices, vertex)); };
    // Detour looks for the nearest point of a polygon's outline among the edges that are so marked.
    constexpr uint8_t kAllEdges = 0b010101;
    for (const auto& [a, b, c] : triangles)
      height_triangles_.push_back({index(c), index(b), index(a), kAllEdges});
    height_parts_.push_back({static_cast<unsigned>(height_vertices_.size()),
                             static_cast<unsigned>(vertices.size()), first_triangle,
                             static_cast<unsigned>(triangles.size())});
    height_vertices_.insert(height_vertices_.end(), vertices.begin(), vertices.end());
  }

  const Level& level_;
  glm::ivec2 place_;
  std::span<const PolyId> polys_;
  float cell_meters_;
  Vec3 origin_;
  std::vector<TileCell> cells_;
  std::vector<uint16_t> outlines_;
  std::vector<std::array<unsigned, 4>> height_parts_;
  std::vector<Vec3> height_vertices_;
  std::vector<std::array<uint8_t, 4>> height_triangles_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<dtNavMesh>> MakeDetourMesh(const Level& level) {
  const float tile_meters = level.settings().cell_size * kTileCells;
  if (tile_meters == 0 || !level.blocker_boxes().empty())
    return BadInput("Detour cannot take a level with blockers or a hand-made navmesh");
  std::map<std::pair<int, int>, std::vector<PolyId>> tiles;
  size_t most_polys = 1;
  for (PolyId poly = 0; poly < level.navmesh().poly_count(); ++poly) {
    const glm::ivec2 place =
        glm::floor(Flat(level.navmesh().CenterOf(poly).position) / tile_meters);
    std::vector<PolyId>& polys = tiles[{place.x, place.y}];
    polys.push_back(poly);
    most_polys = std::max(most_polys, polys.size());
  }
  dtNavMeshParams params{};
  params.tileWidth = params.tileHeight = tile_meters;
  params.maxTiles = static_cast<int>(std::bit_ceil(tiles.size()));
  params.maxPolys = static_cast<int>(std::bit_ceil(most_polys));

  std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (dtStatusFailed(mesh->init(&params))) {
    return BadInput("the level has too many polygons for Detour's 32-bit references");
  }
  for (const auto& [place, polys] : tiles)
    RETURN_IF_ERROR(DetourTile(level, {place.first, place.second}, polys).AddTo(*mesh));
  return mesh;
}

}  // namespace enfilade
