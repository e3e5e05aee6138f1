#include "core/level/rays/bvh.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "content/levels/built_in_levels.h"
#include "core/base/hash.h"
#include "tests/core/level/level_fixtures.h"
#include "tests/support/embree_scene.h"

namespace enfilade {
namespace {

Vec3 PointIn(const Box& box, Random& random) {
  return box.min + box.size() * Vec3{random.Unit(), random.Unit(), random.Unit()};
}

// Whether moving the ray by a few millimetres changes what Embree says.
bool Grazes(const EmbreeScene& embree, Vec3 from, Vec3 to) {
  const float share = embree.Cast(from, to).value_or(2);
  for (int i = 0; i < 27; ++i) {
    const Vec3 nudge = Vec3(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1) * 0.002F;
    const float nudged = embree.Cast(from + nudge, to + nudge).value_or(2);
    if (std::abs(nudged - share) * Distance(from, to) > 0.01F) return true;
  }
  return false;
}

void ExpectToAgreeWithEmbree(const Mesh& mesh) {
  constexpr int kRays = 40'000;
  const Bvh bvh(mesh);
  const EmbreeScene embree(mesh);
  const Box bounds = BoundsOf(mesh);
  Random random(1, 0, 0, "rays");
  int hits = 0;
  int differences = 0;
  for (int i = 0; i < kRays; ++i) {
    const Vec3 from = PointIn(bounds, random);
    Vec3 to = from + ClampLength(PointIn(bounds, random) - from, 60);
    if (i % 4 == 0) to[i % 3] = from[i % 3];
    const std::optional<RayHit> ours = bvh.Cast(from, to);
    ASSERT_EQ(bvh.Occluded(from, to), ours.has_value());
    hits += ours ? 1 : 0;
    const float difference = (ours ? ours->share : 2) - embree.Cast(from, to).value_or(2);
    if (std::abs(difference) * Distance(from, to) < 0.01F) continue;
    ++differences;
    EXPECT_TRUE(Grazes(embree, from, to)) << "ray " << i;
  }
  EXPECT_GT(hits, kRays / 10);
  EXPECT_LT(differences, kRays / 500);
}

TEST(Bvh, AgreesWithEmbreeOnBuiltInLevels) {
  ExpectToAgreeWithEmbree(*BuiltInLevel("demo"));
  ExpectToAgreeWithEmbree(*BuiltInLevel("town"));
}

TEST(Bvh, AgreesWithEmbreeOnARealLevel) {
  const auto level = LevelNamed("sauerbraten_zdm2.glb");
  if (!level) GTEST_SKIP() << "ENFILADE_TEST_DATA is not set";
  ExpectToAgreeWithEmbree(level->mesh());
}

TEST(Bvh, GivesTheSameBitsOnEveryInstructionSet) {
  const Mesh demo = *BuiltInLevel("demo");
  const Bvh bvh(demo);
  const Box bounds = BoundsOf(demo);
  std::vector<uint64_t> hashes;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    Random random(1, 0, 0, "rays");
    Hasher hasher;
    for (int i = 0; i < 10'000; ++i) {
      const Vec3 from = glm::round(PointIn(bounds, random));
      const Vec3 to = glm::round(PointIn(bounds, random));
      const RayHit hit = bvh.Cast(from, to).value_or(RayHit());
      hasher.Add(hit.share);
      hasher.Add(hit.normal.x);
      hasher.Add(bvh.EitherClear(from, to, Raised(to, -1)));
    }
    hashes.push_back(hasher.Digest());
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_THAT(hashes, testing::Each(hashes.front()));
}

TEST(Bvh, LetsNoRayThroughASeam) {
  // Panels of unequal heights, so that corners meet the middles of edges.
  LevelBuilder wall;
  for (int x = 0; x < 20; ++x) {
    const float height = x % 2 == 0 ? 1 : 2;
    for (int row = 0; row * height < 10; ++row) {
      const float y = row * height;
      wall.Quad({x, y, 100}, {x + 1, y, 100}, {x + 1, y + height, 100}, {x, y + height, 100});
    }
  }
  Mesh triangles = wall.mesh();
  std::ranges::stable_sort(triangles.triangles, {}, [](auto corners) { return corners[1] % 2; });
  for (const Mesh& mesh : {wall.mesh(), triangles}) {
    const Bvh bvh(mesh);
    Random random(1, 0, 0, "seams");
    for (int i = 0; i < 20'000; ++i) {
      const Vec3 seam = glm::round(PointIn({{2, 2, 200}, {38, 18, 200}}, random)) / 2.0F;
      const Vec3 away = i % 5 == 0 ? Vec3(0, 0, 7) : PointIn({{-40, -9, 1}, {40, 9, 60}}, random);
      ASSERT_TRUE(bvh.Occluded(seam + away, seam - away)) << i;
    }
  }
}

TEST(Bvh, ReportsTheSideThatWasHit) {
  const Bvh bvh(FloorOf(10).mesh());
  const RayHit from_above = bvh.Cast({1, 1, 2}, {1, -3, 2}).value();
  EXPECT_EQ(from_above.share, 0.25F);
  EXPECT_EQ(from_above.normal, Vec3(0, 1, 0));
  const RayHit from_below = bvh.Cast({1, -3, 2}, {1, 1, 2}).value();
  EXPECT_EQ(from_below.normal, Vec3(0, -1, 0));
  EXPECT_TRUE(from_below.back_face);
  EXPECT_FALSE(bvh.Cast({1, 1, 2}, {1, -3, 2}, Faces::kBackOnly));
}

TEST(Bvh, HitsNothingWithADegenerateRayOrMesh) {
  const Bvh bvh(FloorOf(10).mesh());
  EXPECT_FALSE(bvh.Occluded({1, 0, 1}, {1, 0, 1}));
  EXPECT_FALSE(bvh.Occluded({-9, 0, 1}, {9, 0, 1}));
  EXPECT_FALSE(bvh.Occluded({1, 0, 1}, {1, 5, 1}));
  EXPECT_FALSE(bvh.Occluded(Vec3(NAN), {1, 5, 1}));
  EXPECT_FALSE(Bvh(Mesh()).Occluded({0, 1, 0}, {0, -1, 0}));
  EXPECT_FALSE(Bvh(Mesh()).Occluded(Vec3(kInfinity), Vec3(NAN)));
}

TEST(Bvh, SeesSomeoneWhoseHeadOrChestShows) {
  LevelBuilder builder = FloorOf(40);
  builder.LowWall({-2, 2, 8, 8.5F});
  builder.Block({-2, 2, -8.5F, -8}, 1.4F, 3);
  builder.Block({8, 8.5F, -2, 2}, 3);
  const Bvh bvh(builder.mesh());
  const auto sees = [&](Vec2 at) {
    return bvh.EitherClear({0, 1.6F, 0}, Lift(at, 1.7F), Lift(at, 1));
  };
  EXPECT_TRUE(sees({0, 9}));
  EXPECT_TRUE(sees({0, -9}));
  EXPECT_FALSE(sees({9, 0}));
}

}  // namespace
}  // namespace enfilade
