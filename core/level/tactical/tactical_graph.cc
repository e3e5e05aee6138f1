#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/level/tactical/survey.h"

namespace enfilade {
namespace {

constexpr float kGridMeters = 2;
constexpr float kMostGridPoints = 250'000;
constexpr size_t kMostEdges = 32;

// As shares of the grid's spacing. An edge reaches a diagonal neighbour.
constexpr float kEdgeReach = 1.45F;
constexpr float kLargestGap = 0.9F;
constexpr float kSmallestGap = 0.15F;

float SpacingFor(const Navmesh& navmesh) {
  double area = 0;
  for (PolyId poly = 0; poly < navmesh.poly_count(); ++poly) area += navmesh.AreaOf(poly);
  return std::max(kGridMeters, std::ceil(std::sqrt(static_cast<float>(area) / kMostGridPoints)));
}

class GraphBuilder {
 public:
  explicit GraphBuilder(const Navmesh& navmesh)
      : navmesh_(navmesh), spacing_(SpacingFor(navmesh)) {}

  void AddGridOf(PolyId poly) {
    // Off round numbers, where polygons often meet and would both claim a point.
    const Vec2 offset(0.5F * spacing_ + 0.013F);
    const Box& bounds = navmesh_.BoundsOf(poly);
    const glm::ivec2 first = glm::ceil((Flat(bounds.min) - offset) / spacing_);
    const glm::ivec2 last = glm::floor((Flat(bounds.max) - offset) / spacing_);
    for (int row = first.y; row <= last.y; ++row) {
      for (int column = first.x; column <= last.x; ++column) {
        const Vec2 place = Vec2(column, row) * spacing_ + offset;
        if (!navmesh_.Contains(poly, place)) continue;
        const NavPoint point = navmesh_.PointAt(poly, place);
        Add(point, Reachable(point));
      }
    }
  }

  // Tries places along the polygon's edges, a little inside it.
  void FillGapsOf(PolyId poly, bool along_walls) {
    const Vec2 center = Flat(navmesh_.CenterOf(poly).position);
    for (const NavEdge& edge : navmesh_.EdgesOf(poly)) {
      if ((edge.neighbor == kNoPoly) != along_walls || edge.neighbor < poly) continue;
      const int parts = 1 + static_cast<int>(2 * FlatDistance(edge.from, edge.to) / spacing_);
      for (int part = 0; part < parts; ++part) {
        const float share = (static_cast<float>(part) + 0.5F) / static_cast<float>(parts);
        const Vec2 on_edge = Flat(edge.from + (edge.to - edge.from) * share);
        AddIfNeeded(navmesh_.NearestIn(poly, on_edge + ClampLength(center - on_edge, 0.1F)));
      }
    }
  }

  TerrainData Finish() const {
    TerrainData data;
    for (PointId id = 0; id < points_.size(); ++id) {
      data.points.push_back({points_[id], static_cast<uint32_t>(data.edges.size()),
                             static_cast<uint8_t>(neighbors_[id].size())});
      for (const PointId to : neighbors_[id]) {
        data.edges.push_back({to, Distance(points_[id].position, points_[to].position)});
      }
    }
    return data;
  }

 private:
  int64_t CellKey(Vec3 position, int columns_over = 0, int rows_over = 0) const {
    const glm::ivec2 cell = glm::floor(Flat(position) / (kEdgeReach * spacing_));
    return (int64_t{cell.y} + rows_over) * 10'000'019 + cell.x + columns_over;
  }

  std::vector<PointId> Reachable(NavPoint from) const {
    std::vector<PointId> found;
    for (int around = 0; around < 9; ++around) {
      const auto cell = cells_.find(CellKey(from.position, around % 3 - 1, around / 3 - 1));
      if (cell == cells_.end()) continue;
      for (const PointId id : cell->second) {
        const Vec3 to = points_[id].position;
        if (FlatDistance(from.position, to) > kEdgeReach * spacing_) continue;
        if (CanWalkStraight(navmesh_, from, to, {})) found.push_back(id);
      }
    }
    return found;
  }

  // Whether each can be reached from the first, by way of each other or of one point between.
  bool HangTogether(std::vector<PointId> apart) const {
    std::vector<PointId> joined = {apart.back()};
    apart.pop_back();
    for (size_t i = 0; i < joined.size() && !apart.empty(); ++i) {
      const std::vector<PointId>& around = neighbors_[joined[i]];
      std::erase_if(apart, [&](PointId other) {
        const bool near = std::ranges::count(around, other) > 0 ||
                          std::ranges::find_first_of(around, neighbors_[other]) != around.end();
        if (near) joined.push_back(other);
        return near;
      });
    }
    return apart.empty();
  }

  void AddIfNeeded(NavPoint point) {
    const std::vector<PointId> reachable = Reachable(point);
    float gap = kInfinity;
    for (const PointId id : reachable)
      gap = std::min(gap, FlatDistance(point.position, points_[id].position));
    if (gap < kSmallestGap * spacing_) return;
    if (gap > kLargestGap * spacing_ || !HangTogether(reachable)) Add(point, reachable);
  }

  void Add(NavPoint point, const std::vector<PointId>& reachable) {
    const auto id = static_cast<PointId>(points_.size());
    points_.push_back(point);
    neighbors_.emplace_back();
    cells_[CellKey(point.position)].push_back(id);
    for (const PointId other : reachable) {
      if (neighbors_[id].size() == kMostEdges || neighbors_[other].size() == kMostEdges) continue;
      neighbors_[id].push_back(other);
      neighbors_[other].push_back(id);
    }
  }

  const Navmesh& navmesh_;
  const float spacing_;
  std::vector<NavPoint> points_;
  std::vector<std::vector<PointId>> neighbors_;
  std::unordered_map<int64_t, std::vector<PointId>> cells_;  // Only looked up, never iterated.
};

}  // namespace

TerrainData LayOutTacticalGraph(const Navmesh& navmesh) {
  GraphBuilder builder(navmesh);
  for (PolyId poly = 0; poly < navmesh.poly_count(); ++poly) builder.AddGridOf(poly);
  // Portals first, as they lie in the middle of a doorway. A new point can make another useful.
  for (const bool along_walls : {false, true, false, true}) {
    for (PolyId poly = 0; poly < navmesh.poly_count(); ++poly)
      builder.FillGapsOf(poly, along_walls);
  }
  return builder.Finish();
}

}  // namespace enfilade
