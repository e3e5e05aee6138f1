#include "core/level/cover_map.h"

#include <algorithm>
#include <numeric>

namespace enfilade {

CoverMap::CoverMap(const Level& level, std::span<const Cover> covers) {
  const Terrain& terrain = level.terrain();
  for (const Cover& cover : covers) {
    const CoverSpot spot{cover, terrain.PointNear(level.navmesh(), cover.hide, {}),
                         terrain.PointNear(level.navmesh(), cover.fire, {})};
    if (spot.point != kNoPoint && spot.fire_point != kNoPoint) spots_.push_back(spot);
  }
  std::ranges::stable_sort(spots_, {}, &CoverSpot::point);

  first_by_point_.assign(terrain.size() + 1, 0);
  std::vector<PointGrid::Point> points;
  for (CoverId id = 0; id < spots_.size(); ++id) {
    ++first_by_point_[spots_[id].point + 1];
    points.push_back({Flat(spots_[id].hide.position), id, 0});
  }
  std::partial_sum(first_by_point_.begin(), first_by_point_.end(), first_by_point_.begin());
  grid_.Build(points);
}

}  // namespace enfilade
