#include "content/levels/built_in_levels.h"

#include <gmock/gmock.h>

#include "core/base/hash.h"
#include "core/base/trig.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

bool IsInPlay(const Level& level, Vec3 point) {
  return level.navmesh().Nearest(point, 0.1F, 0).has_value();
}

TEST(BuiltInLevels, BakeWithoutWarnings) {
  EXPECT_FALSE(BuiltInLevel("nowhere"));
  for (const std::string& name : BuiltInLevelNames()) {
    const auto level = BakeForTest(*BuiltInLevel(name));
    EXPECT_THAT(level->warnings(), testing::IsEmpty());
    EXPECT_EQ(Flat(level->bounds().center()), Vec2(0));
    // All of the ground can be reached.
    for (const Island& island : std::span(level->islands()).subspan(1)) {
      EXPECT_GT(island.bounds.min.y, 1) << name;
    }
  }
}

TEST(DemoLevel, LooksTheSameAfterHalfATurn) {
  const Bvh bvh(*BuiltInLevel("demo"));
  for (int x = -59; x < 60; ++x) {
    for (int z = -41; z < 42; ++z) {
      const Vec2 at(x + 0.013F, z + 0.017F);
      const auto top = [&](Vec2 point) {
        return bvh.Cast(Lift(point, 20), Lift(point, -1))->share;
      };
      ASSERT_NEAR(top(at), top(-at), 1e-4) << x << ", " << z;
    }
  }
}

TEST(DemoLevel, HasClearYardsThatCannotSeeEachOther) {
  const auto level = BakeForTest(*BuiltInLevel("demo"));
  const Vec3 yard(50, 0, 0);
  for (const Vec3 center : {yard, -yard}) {
    EXPECT_EQ(level->navmesh().Clearance(*level->navmesh().Nearest(center, 0.1F, 0), 6), 6);
  }
  const auto eye = [](Vec3 center, int turn) {
    return center + Lift(FacingDirection(turn) * 6.0F, 1.6F);
  };
  for (int here = 0; here < 360; here += 10) {
    for (int there = 0; there < 360; there += 10) {
      ASSERT_TRUE(level->bvh().Occluded(eye(yard, here), eye(-yard, there)))
          << here << " " << there;
    }
  }
}

TEST(DemoLevel, HasHighGroundAndWindowsThatHideACrouchingSoldier) {
  const auto level = BakeForTest(*BuiltInLevel("demo"));
  const Vec3 upstairs(-18, 3.2F, -13.5F);
  for (const Vec3 high : {upstairs, Vec3(-9, 2.8F, 29)}) {
    EXPECT_TRUE(IsInPlay(*level, high));
    EXPECT_TRUE(IsInPlay(*level, {-high.x, high.y, -high.z}));
  }
  const Vec3 eye_in_plaza(5, 1.6F, -13.5F);
  EXPECT_FALSE(level->bvh().Occluded(Raised(upstairs, 1.6F), eye_in_plaza));
  EXPECT_TRUE(level->bvh().Occluded(Raised(upstairs, 1.15F), eye_in_plaza));
}

TEST(TownLevel, IsFixedForTheBenchmark) {
  EXPECT_EQ(HashText(HashOf(*BuiltInLevel("town"))), "0e91e684788b1216");
}

}  // namespace
}  // namespace enfilade
