#include "core/level/tactical/terrain.h"

#include <algorithm>
#include <utility>

#include <absl/container/inlined_vector.h>

#include "core/base/system/huge_pages.h"

namespace enfilade {

Vec2 SectorDirection(int sector) {
  const float quarters = (static_cast<float>(sector) + 0.5F) / (kSectors / 4.0F);
  const float share = quarters < 2 ? quarters - 1 : 3 - quarters;
  const float across = 1 - std::abs(share);
  return Normalized(Vec2(quarters < 2 ? across : -across, share));
}

Terrain::Terrain(TerrainData data) : data_(std::move(data)) {
  std::vector<PointGrid::Point> points;
  points.reserve(size());
  lines_.resize(size());
  for (PointId id = 0; id < size(); ++id) {
    points.push_back({Flat(data_.points[id].at.position), id, 0});
    lines_[id].point = data_.points[id];
    // The bake looks points up before the exposure table exists.
    if (id < data_.exposure.size()) lines_[id].standing = data_.exposure[id].standing;
  }
  // Coarse, so that a search reads a few long runs of memory and not many short ones.
  grid_.Build(points, /*cells_per_point=*/0.15F);
  PreferHugePages(lines_, data_.edges, data_.exposure);
}

PointId Terrain::PointNear(const Navmesh& navmesh, NavPoint from, const NavOverlay& overlay) const {
  // The wide search is for huge levels, whose points are farther apart.
  for (const float reach_meters : {2.5F, 12.0F}) {
    absl::InlinedVector<std::pair<float, PointId>, 32> nearby;
    grid_.ForEachNear(Flat(from.position), reach_meters, [&](const PointGrid::Point& point) {
      nearby.emplace_back(DistanceSquared(from.position, lines_[point.id].point.at.position),
                          point.id);
    });
    std::ranges::sort(nearby);
    for (const auto& [distance, id] : nearby) {
      if (CanWalkStraight(navmesh, from, lines_[id].point.at.position, overlay)) return id;
    }
  }
  return kNoPoint;
}

bool CanWalkStraight(const Navmesh& navmesh, NavPoint from, Vec3 to, const NavOverlay& overlay) {
  constexpr float kSameFloorMeters = 0.6F;
  const WalkResult walk = navmesh.Walk(from, Flat(to - from.position), overlay);
  return !walk.blocked && std::abs(walk.end.position.y - to.y) < kSameFloorMeters;
}

}  // namespace enfilade
