#include "core/base/shapes/point_grid.h"

#include <set>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/random.h"

namespace enfilade {
namespace {

TEST(PointGrid, FindsWhatALinearSearchFinds) {
  for (int seed = 0; seed < 200; ++seed) {
    Random dice(seed, 0, 0, "grid");
    std::vector<PointGrid::Point> points;
    for (uint32_t id = dice.Below(300); id > 0; --id) points.push_back({dice.InDisc(50), id, 0});
    PointGrid grid;
    grid.Build(points);
    const Vec2 from = dice.InDisc(70);
    const Vec2 to = seed % 4 == 0 ? from + Vec2(40, 0) : dice.InDisc(70);
    const float reach = dice.Between(0, 15);

    std::multiset<uint32_t> near;
    std::multiset<uint32_t> along;
    grid.ForEachNear(from, reach, [&](const auto& point) { near.insert(point.id); });
    grid.ForEachAlong(from, to, reach, [&](const auto& point) { along.insert(point.id); });
    for (const PointGrid::Point& point : points) {
      const Vec2 nearest = NearestOnSegment(from, to, point.position);
      EXPECT_EQ(near.count(point.id), Distance(point.position, from) <= reach ? 1 : 0);
      EXPECT_EQ(along.count(point.id), Distance(point.position, nearest) <= reach ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace enfilade
