#include "core/level/nav/route_search.h"

#include <gmock/gmock.h>

#include "core/level/nav/funnel.h"
#include "tests/core/level/level_fixtures.h"

namespace enfilade {
namespace {

class RouteInDemo : public testing::Test {
 protected:
  std::shared_ptr<const Level> level = LevelNamed("demo");
  RouteSearch search{level->navmesh()};
  NavPoint west = Standing(*level, {-50, 0, 0});
  NavPoint east = Standing(*level, {50, 0, 0});
};

TEST_F(RouteInDemo, DoesNotDependOnEarlierSearches) {
  Random random(1, 0, 0, "routes");
  for (int i = 0; i < 200; ++i) {
    const NavPoint from = AnywhereInPlay(*level, random);
    const NavPoint to = AnywhereInPlay(*level, random);
    EXPECT_EQ(search.Find(from, to, {}, 5 + i).polys,
              RouteSearch(level->navmesh()).Find(from, to, {}, 5 + i).polys);
  }
}

TEST_F(RouteInDemo, LeadsPartOfTheWayWhenOutOfBudget) {
  const Route route = search.Find(west, east, {}, 20);
  EXPECT_EQ(route.status, RouteStatus::kOutOfBudget);
  EXPECT_EQ(route.expansions, 20);
  EXPECT_EQ(route.polys.front(), west.poly);
  EXPECT_EQ(route.polys.back(), route.end.poly);
  EXPECT_GT(route.end.position.x, -45);
  EXPECT_EQ(search.Find(west, east, {}, 0).status, RouteStatus::kOutOfBudget);
}

TEST_F(RouteInDemo, KnowsAtOnceThatAnotherIslandIsUnreachable) {
  const Route route = search.Find(west, Standing(*level, {-30, 2.8F, 0}), {}, 1);
  EXPECT_EQ(route.status, RouteStatus::kUnreachable);
  EXPECT_EQ(route.expansions, 0);
}

TEST_F(RouteInDemo, GoesRoundShutPolygonsUntilThereIsNoWay) {
  NavOverlay overlay;
  Route route = search.Find(west, east, overlay, kUnlimitedExpansions);
  while (route.status == RouteStatus::kComplete) {
    for (const PolyId poly : route.polys) ASSERT_FALSE(overlay.IsShut(poly));
    overlay.Shut(route.polys[route.polys.size() / 2]);
    route = search.Find(west, east, overlay, kUnlimitedExpansions);
  }
  EXPECT_EQ(route.status, RouteStatus::kUnreachable);
  EXPECT_GT(overlay.shut.size(), 3);
}

TEST_F(RouteInDemo, NeverHeadsForTheCornerThatItStandsOn) {
  const Route route = search.Find(west, east, {}, kUnlimitedExpansions);
  const Corner first = FirstCorner(level->navmesh(), route.polys, west.position, east.position);
  ASSERT_FALSE(first.is_goal);
  const Vec3 almost = first.position + Normalized(west.position - first.position) * 0.005F;
  const Corner second = FirstCorner(level->navmesh(), route.polys, almost, east.position);
  EXPECT_GT(Distance(second.position, almost), 0.01);
}

TEST(Route, IsStraightAcrossOpenTiles) {
  const auto level = LevelNamed("range");
  Random random(1, 0, 0, "routes");
  for (int i = 0; i < 200; ++i) {
    const Vec3 from = AnywhereInPlay(*level, random).position;
    const Vec3 to = AnywhereInPlay(*level, random).position;
    EXPECT_NEAR(PathLength(PathBetween(*level, from, to)), Distance(from, to), 0.01);
  }
}

TEST(Route, FollowsTheFloorOverAHill) {
  LevelBuilder builder = FloorOf(20);
  builder.Gable({-10, 10, -4, 4}, 0, 2);
  const std::vector<Vec3> path = PathBetween(*BakeAfresh(builder.mesh()), {3, 0, -8}, {3, 0, 8});
  EXPECT_NEAR(std::ranges::max(path, {}, &Vec3::y).y, 2, 0.2);
  EXPECT_NEAR(PathLength(path), 8 + 2 * std::sqrt(20), 0.2);
}

}  // namespace
}  // namespace enfilade
