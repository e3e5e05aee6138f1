#include "core/level/tactical/terrain.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "content/levels/builder.h"
#include "content/levels/built_in_levels.h"
#include "core/base/random.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

std::shared_ptr<const Level> YardWithWalls() {
  LevelBuilder builder;
  builder.Floor({-30, 30, -30, 30});
  builder.LowWall({-20, -10, 0, 0.4F});
  builder.Block({10, 20, 0, 0.4F}, 3);
  builder.Block({-5, 5, 20, 20.4F}, 0.7F);
  return BakeForTest(builder.Take());
}

TEST(Terrain, FindsLowCoverAlongALowWallAndHighCoverOnlyAtCorners) {
  int low = 0;
  int high = 0;
  const auto level = YardWithWalls();
  for (const Cover& cover : level->terrain().data().covers) {
    const Vec3 place = cover.hide.position;
    EXPECT_LT(std::abs(place.z), 1) << "a knee-high wall hides nobody";
    EXPECT_LT(cover.facing.y * (place.z - 0.2F), 0);
    if (cover.kind == CoverKind::kLow) {
      EXPECT_NEAR(place.x, -15, 5);
      ++low;
    } else {
      EXPECT_NEAR(std::abs(place.x - 15), 4.5, 0.5);
      EXPECT_GT(std::abs(cover.fire.position.x - 15), 5.2);
      ++high;
    }
  }
  EXPECT_GE(low, 12);
  EXPECT_EQ(high, 4);
}

TEST(Terrain, EverySectorHoldsItsOwnDirection) {
  for (int sector = 0; sector < kSectors; ++sector)
    EXPECT_EQ(SectorOf(SectorDirection(sector)), sector);
}

TEST(Terrain, TheExposureTableMostlyAgreesWithRays) {
  const auto level = BakeForTest(BuiltInLevel("demo").value());
  const Terrain& terrain = level->terrain();
  Random dice(1, 0, 0, "exposure");
  std::array<std::array<double, 2>, 2> counts{};  // By the ray's answer, and then the table's.
  for (int trial = 0; trial < 20000; ++trial) {
    const PointId id = dice.Below(terrain.size());
    const TacticalPoint& onlooker = terrain[dice.Below(terrain.size())];
    if (level->navmesh().IslandOf(onlooker.at.poly) +
            level->navmesh().IslandOf(terrain[id].at.poly) >
        0)
      continue;
    const Vec3 feet = terrain[id].at.position;
    const Vec2 offset = Flat(onlooker.at.position - feet);
    const bool by_ray = !level->bvh().Occluded(Raised(onlooker.at.position, kBakedEyeMeters),
                                               Raised(feet, kBakedHeadMeters));
    const bool by_table =
        Length(offset) <= static_cast<float>(terrain.StandingExposure(id)[SectorOf(offset)]);
    ++counts[by_ray ? 1 : 0][by_table ? 1 : 0];
  }
  EXPECT_LT(counts[0][1] / (counts[0][0] + counts[0][1]), 0.2) << "hidden, but read as exposed";
  EXPECT_LT(counts[1][0] / (counts[1][0] + counts[1][1]), 0.2) << "exposed, but read as hidden";
}

double ConnectedShareOfPlaySpace(const Level& level) {
  const Terrain& terrain = level.terrain();
  std::vector<bool> reached(terrain.size());
  std::vector<PointId> queue = {
      terrain.PointNear(level.navmesh(), level.landmarks().front().point, {})};
  reached.at(queue.front()) = true;
  for (size_t i = 0; i < queue.size(); ++i) {
    for (const TacticalEdge& edge : terrain.EdgesOf(queue[i])) {
      if (!reached[edge.to]) queue.push_back(edge.to);
      reached[edge.to] = true;
    }
  }
  const auto in_play = [&](const TacticalPoint& point) {
    return level.navmesh().IslandOf(point.at.poly) == 0;
  };
  return static_cast<double>(queue.size()) /
         static_cast<double>(std::ranges::count_if(terrain.data().points, in_play));
}

TEST(Terrain, TheGraphReachesEveryRoomAndStorey) {
  EXPECT_EQ(ConnectedShareOfPlaySpace(*BakeForTest(BuiltInLevel("demo").value())), 1);
}

TEST(Terrain, TheGraphPassesANarrowDoorAtAnyAngle) {
  for (int degrees = 0; degrees < 90; degrees += 11) {
    LevelBuilder room;
    room.Floor({-10, 10, -10, 10});
    room.Wall({-10, 10, 0.5F, 0.9F}, 0, 3, {Door(0.7F, 1.2F)});
    LevelBuilder turned;
    turned.Add(room.mesh(), static_cast<float>(degrees));
    const auto level = BakeForTest(turned.Take());
    EXPECT_EQ(ConnectedShareOfPlaySpace(*level), 1) << degrees;
  }
}

TEST(Terrain, FindsChokesOnTheDemoLevel) {
  const auto demo = BakeForTest(BuiltInLevel("demo").value());
  EXPECT_GT(std::ranges::count_if(demo->terrain().data().points,
                                  [](const TacticalPoint& point) { return point.choke > 128; }),
            5);
}

}  // namespace
}  // namespace enfilade
