#include "core/level/tactical/cover_map.h"

#include "core/base/system/huge_pages.h"

namespace enfilade {

CoverMap::CoverMap(const Navmesh& navmesh, const Terrain& terrain, std::span<const Cover> covers) {
  for (const Cover& cover : covers) {
    const CoverSpot spot{cover, terrain.PointNear(navmesh, cover.hide, {}),
                         terrain.PointNear(navmesh, cover.fire, {})};
    if (spot.point != kNoPoint && spot.fire_point != kNoPoint) spots_.push_back(spot);
  }

  std::vector<PointGrid::Point> points;
  points.reserve(spots_.size());
  for (CoverId id = 0; id < spots_.size(); ++id) {
    points.push_back({Flat(spots_[id].hide.position), id, 0});
  }
  grid_.Build(points, /*cells_per_point=*/0.7F);
  PreferHugePages(spots_);
}

}  // namespace enfilade
