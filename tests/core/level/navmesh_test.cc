#include "core/level/nav/navmesh.h"

#include <gmock/gmock.h>

#include "tests/core/level/level_fixtures.h"

namespace enfilade {
namespace {

TEST(Navmesh, FindsTheNearestStorey) {
  const auto level = LevelNamed("demo");
  const Navmesh& navmesh = level->navmesh();
  EXPECT_EQ(navmesh.Nearest({-20, 1.5F, -14}, 2)->position, Vec3(-20, 0, -14));
  EXPECT_EQ(navmesh.Nearest({-20, 1.7F, -14}, 2)->position, Vec3(-20, 3.2F, -14));
  EXPECT_FALSE(navmesh.Nearest({-20, 1.5F, -14}, 1));
  EXPECT_FALSE(navmesh.Nearest(Vec3(NAN), 1));
  EXPECT_NE(navmesh.IslandOf(navmesh.Nearest({-20, 9, -14}, 9)->poly), 0);
  EXPECT_EQ(navmesh.Nearest({-20, 9, -14}, 9, 0)->position.y, 3.2F);
  EXPECT_NEAR(navmesh.Nearest({9000, 0, 0}, kInfinity)->position.x, 59.5, 0.2);
  EXPECT_FALSE(navmesh.Nearest({0, 0, 0}, kInfinity, 999));
}

TEST(Navmesh, SlidesAlongAWallAcrossTileBorders) {
  LevelBuilder builder;
  builder.Floor({-30, 30, 1, 9});
  builder.Block({-30, 30, 6, 7}, 3);
  const auto level = BakeAfresh(builder.mesh());
  NavPoint at = Standing(*level, {-28, 0, 5});
  for (int i = 0; i < 560; ++i) at = level->navmesh().Slide(at, {0.1F, 0.1F}, {});
  EXPECT_NEAR(at.position.x, 28, 0.01);
  EXPECT_NEAR(at.position.z, 5.6, 0.01);
}

TEST(Navmesh, RunsExactlyAlongSeamsAndThroughVertices) {
  const auto level = BakeAfresh(FloorOf(12).mesh());
  for (const Vec2 direction : {Vec2(1, 0), Vec2(0, -1), Vec2(1, 1), Vec2(-1, 1)}) {
    const NavPoint start = Standing(*level, Lift(direction * -4.0F));
    NavPoint at = start;
    for (int i = 0; i < 64; ++i) at = level->navmesh().Slide(at, direction * 0.125F, {});
    EXPECT_EQ(at.position, Lift(direction * 4.0F));
    const WalkResult walk = level->navmesh().Walk(start, direction * 8.0F, {});
    EXPECT_FALSE(walk.blocked);
    EXPECT_EQ(walk.end.position, at.position);
  }
}

TEST(Navmesh, TreatsAShutPolygonAsAWallThatCanBeLeft) {
  const auto level = BakeAfresh(FloorOf(12).mesh());
  const Navmesh& navmesh = level->navmesh();
  const NavPoint outside = Standing(*level, {-2, 0, 3});
  const NavPoint inside = Standing(*level, {2, 0, 3});
  NavOverlay overlay;
  overlay.Shut(inside.poly);
  EXPECT_GT(std::ranges::count(navmesh.EdgesOf(outside.poly), inside.poly, &NavEdge::neighbor), 0);
  EXPECT_NEAR(navmesh.Slide(outside, {4, 1}, overlay).position.x, 0, 1e-4);
  EXPECT_NEAR(navmesh.Slide(outside, {4, 1}, overlay).position.z, 4, 1e-4);
  EXPECT_TRUE(navmesh.Walk(outside, {4, 0}, overlay).blocked);
  EXPECT_FALSE(navmesh.Walk(inside, {-4, 0}, overlay).blocked);
  overlay.shut.clear();
  EXPECT_FALSE(navmesh.Walk(outside, {4, 0}, overlay).blocked);
}

TEST(Navmesh, GoesNowhereOnAStepThatIsNotFinite) {
  const auto level = BakeAfresh(FloorOf(12).mesh());
  const NavPoint start = Standing(*level, {1, 0, 1});
  for (const float bad : {NAN, kInfinity}) {
    EXPECT_EQ(level->navmesh().Slide(start, {bad, 0}, {}).position, start.position);
    EXPECT_EQ(level->navmesh().Walk(start, {bad, 0}, {}).end.position, start.position);
  }
}

TEST(Navmesh, MeasuresClearance) {
  const auto level = BakeAfresh(FloorOf(12).mesh());
  EXPECT_NEAR(level->navmesh().Clearance(Standing(*level, {3, 0, 0}), 9), 2.5, 0.1);
  EXPECT_EQ(level->navmesh().Clearance(Standing(*level, {3, 0, 0}), 1), 1);
}

}  // namespace
}  // namespace enfilade
