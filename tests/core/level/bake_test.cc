#include "core/level/bake/bake.h"

#include <gmock/gmock.h>

#include "content/levels/built_in_levels.h"
#include "core/base/system/thread_pool.h"
#include "core/level/nav/funnel.h"
#include "tests/core/level/level_fixtures.h"
#include "tests/support/shuffled_executor.h"

namespace enfilade {
namespace {

using testing::IsEmpty;

Mesh TurnedOver(Mesh mesh) {
  for (auto& corners : mesh.triangles) std::swap(corners[1], corners[2]);
  return mesh;
}

TEST(Bake, GivesTheSameBitsOnAnyExecutor) {
  const Mesh demo = *BuiltInLevel("demo");
  const std::string serial = SerializeLevel(*BakeAfresh(demo));
  ThreadPool pool(3);
  ShuffledExecutor shuffled(1);
  EXPECT_TRUE(SerializeLevel(**BakeLevel(demo, {}, pool, nullptr)) == serial);
  EXPECT_TRUE(SerializeLevel(**BakeLevel(demo, {}, shuffled, nullptr)) == serial);
}

TEST(Bake, LaysTheNavmeshOnTheFloorOneRadiusFromWalls) {
  LevelBuilder builder;
  builder.Floor({-5, 5, -5, 5}, 1.37F);
  builder.Block({2, 3, -5, 5}, 1.37F, 4);
  const auto level = BakeAfresh(builder.mesh());
  const Vec3 end = level->navmesh().Walk(Standing(*level, {0, 1, 0}), {5, 0}, {}).end.position;
  EXPECT_EQ(end.y, 1.37F);
  EXPECT_NEAR(2 - end.x, 0.45, 0.1);
}

TEST(Bake, PassesADoorAtAnyAngleAndOffset) {
  LevelBuilder room = FloorOf(6);
  room.Wall({-3, 3, -0.1F, 0.1F}, 0, 3, {Door(0, 1.2F)});
  Random random(1, 0, 0, "door");
  for (int degrees = 0; degrees <= 90; degrees += 3) {
    for (int placement = 0; placement < 3; ++placement) {
      // The first lies on the corner of four tiles.
      const Vec3 offset = Lift(placement == 0 ? Vec2(0) : random.InDisc(8));
      LevelBuilder placed;
      placed.Add(room.mesh(), degrees, offset);
      const Vec3 through = Lift(FacingDirection(degrees)) * 2.0F;
      EXPECT_FALSE(
          PathBetween(*BakeAfresh(placed.mesh()), offset - through, offset + through).empty())
          << degrees << " degrees at " << offset.x << ", " << offset.z;
    }
  }
}

TEST(Bake, ShutsAGapNarrowerThanASoldier) {
  LevelBuilder room = FloorOf(6);
  room.Wall({-3, 3, -0.1F, 0.1F}, 0, 3, {Door(0, 0.7F)});
  EXPECT_THAT(PathBetween(*BakeAfresh(room.mesh()), {0, 0, -2}, {0, 0, 2}), IsEmpty());
}

TEST(Bake, LeavesNoFloorInsideClosedBoxes) {
  LevelBuilder builder = FloorOf(60);
  builder.Block(Plot::Around({-15, -15}, {8, 8}), 4);          // No bottom.
  builder.Block(Plot::Around({15, -15}, {8, 8}), -1, 4);       // Sunk into the floor.
  builder.Block(Plot::Around({15, 15}, {8, 8}), 0.00001F, 4);  // A bottom on the floor.
  builder.Block(Plot::Around({15, 15}, {8, 8}), 4, 8);         // Stacked on that.
  for (int i = 0; i < 9; ++i) {                                // Touching on every side.
    builder.Block(Plot::Around(Vec2(-19, 11) + Vec2(i % 3, i / 3) * 4.0F, {4, 4}), 3);
  }
  const auto level = BakeAfresh(builder.mesh());
  for (const Vec3 inside : {Vec3(-15, 0, -15), Vec3(15, 0, -15), Vec3(15, 0, 15), Vec3(15, 4, 15),
                            Vec3(-15, 0, 15), Vec3(-19, 0, 15)}) {
    EXPECT_FALSE(level->navmesh().Nearest(inside, 1.5F)) << inside.x << ", " << inside.z;
  }
  EXPECT_TRUE(level->navmesh().Nearest({-15, 4, -15}, 0.1F));
}

TEST(Bake, KeepsASealedRoomWhoseWallsFaceIn) {
  LevelBuilder room;
  room.Block(Plot::Around({0, 0}, {8, 8}), 3);
  LevelBuilder builder = FloorOf(40);
  builder.Add(TurnedOver(room.mesh()));
  builder.House(Plot::Around({12, 12}, {6, 6}), {});
  const auto level = BakeAfresh(builder.mesh());
  EXPECT_TRUE(level->navmesh().Nearest({0, 0, 0}, 0.1F));
  EXPECT_TRUE(level->navmesh().Nearest({12, 0, 12}, 0.1F));
}

TEST(Bake, TakesABoxRoundTheWholeLevelForItsSky) {
  LevelBuilder builder = FloorOf(30);
  builder.Block(Plot::Around({0, 0}, {30, 30}), 10);
  const auto level = BakeAfresh(builder.mesh());
  // The roof is as large, but open.
  EXPECT_EQ(level->navmesh().IslandOf(Standing(*level, {0, 0, 0}).poly), 0);
  EXPECT_EQ(level->islands()[0].enclosure, 1);
}

TEST(Bake, StartsARouteAtTheBottomOfOpenStairsOnATileBorder) {
  // Along the border and across it, with the border at several heights of the flight.
  for (const float turn : {0.0F, 90.0F}) {
    for (const float shift : {-5.0F, -3.1F, -1.0F}) {
      LevelBuilder flight = FloorOf(24);
      for (int step = 0; step < 15; ++step) {
        const float start = shift + 0.4F * step;
        flight.Block({start, start + 0.4F, -1, 1}, 0.2F * step + 0.15F, 0.2F * (step + 1));
      }
      flight.Block({shift + 6, shift + 9, -1.5F, 1.5F}, 2.9F, 3);
      LevelBuilder placed;
      placed.Add(flight.mesh(), turn);
      const Vec3 up = Lift(FacingDirection(90 + turn));
      const std::vector<Vec3> path = PathBetween(*BakeAfresh(placed.mesh()), up * (shift + 7.5F),
                                                 Raised(up * (shift + 7.5F), 3));
      ASSERT_FALSE(path.empty());
      const auto lowest = [&](Vec3 point) { return Dot(point, up) - shift; };
      EXPECT_LT(lowest(std::ranges::min(path, {}, lowest)), 1) << turn << " " << shift;
    }
  }
}

TEST(Bake, PassesNoPathOrSightThroughAWallOfNoThickness) {
  // On tile borders, and on the borders of cells.
  for (const float x : {0.0F, kTileMeters, -kTileMeters, 0.4F, 2.0F, 3.2F, 10.0F, -6.0F, 22.8F}) {
    LevelBuilder builder;
    builder.Floor({x - 4, x + 4, -4, 4});
    builder.Quad({x, 0, -4}, {x, 0, 4}, {x, 3, 4}, {x, 3, -4});
    const auto level = BakeAfresh(builder.mesh());
    EXPECT_THAT(PathBetween(*level, {x - 2, 0, 0}, {x + 2, 0, 0}), IsEmpty()) << x;
    EXPECT_TRUE(level->bvh().Occluded({x - 2, 1.5F, 0}, {x + 2, 1.5F, 0}));
    EXPECT_TRUE(level->bvh().Occluded({x + 2, 1.5F, 0}, {x - 2, 1.5F, 0}));
  }
}

TEST(Bake, FindsTheOnlyGapThreeHundredMetresAway) {
  LevelBuilder builder;
  builder.Floor({0, 310, 2, 22});
  builder.Wall({0, 310, 11.9F, 12.1F}, 0, 3, {Door(305)});
  for (int x = 10; x < 300; x += 5) builder.Crate({x, 4 + x % 17});
  const std::vector<Vec3> path = PathBetween(*BakeAfresh(builder.mesh()), {5, 0, 10}, {5, 0, 14});
  EXPECT_NEAR(PathLength(path), 602, 4);
}

TEST(Bake, PutsALandmarkInEveryRoom) {
  LevelBuilder builder = FloorOf(30);
  std::vector<Plot> rooms;
  for (int i = 0; i < 4; ++i) {
    rooms.push_back(Plot::Around({-9 + 5.5F * i, 1.3F * i}, Vec2(3 + 0.5F * i)));
    builder.House(rooms.back(), {.north = {Door(rooms.back().center().x, 1.2F)}});
  }
  const auto level = BakeAfresh(builder.mesh());
  for (const Plot& room : rooms) {
    EXPECT_TRUE(std::ranges::any_of(level->landmarks(), [&](const Landmark& landmark) {
      const Vec3 at = landmark.point.position;
      return landmark.island == 0 && at.x > room.west && at.x < room.east && at.z > room.north &&
             at.z < room.south;
    })) << room.west;
  }
}

TEST(Bake, SpreadsLandmarksAboutSixMetresApart) {
  const auto level = LevelNamed("demo");
  Random random(1, 0, 0, "landmarks");
  for (int i = 0; i < 300; ++i) {
    const Vec3 point = AnywhereInPlay(*level, random).position;
    const auto distance = [&](const Landmark& mark) {
      return Distance(mark.point.position, point);
    };
    EXPECT_LT(distance(std::ranges::min(level->landmarks(), {}, distance)), 7);
  }
  const auto in_play = std::ranges::count(level->landmarks(), 0, &Landmark::island);
  EXPECT_NEAR(level->islands()[0].area / in_play, 36, 8);
}

}  // namespace
}  // namespace enfilade
