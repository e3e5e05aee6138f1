// What must hold on every level, checked on the demo and on real ones.

#include <cstdio>
#include <map>

#include <DetourNavMeshQuery.h>
#include <gmock/gmock.h>

#include "core/level/nav/funnel.h"
#include "core/level/nav/route_search.h"
#include "core/level/skirmish_sites.h"
#include "tests/core/level/level_fixtures.h"
#include "tests/support/detour_mesh.h"

namespace enfilade {
namespace {

// Shortest paths turn only at corners of walls, so a search over all of those finds them exactly.
// Lengths are on the plan.
class CornerGraph {
 public:
  explicit CornerGraph(const Navmesh& navmesh) : navmesh_(navmesh) {
    for (PolyId poly = 0; poly < navmesh.poly_count(); ++poly) {
      for (const NavEdge& edge : navmesh.EdgesOf(poly)) {
        if (edge.neighbor == kNoPoly && navmesh.IslandOf(poly) == 0)
          corners_.push_back({edge.from, poly});
      }
    }
    for (const NavPoint& corner : corners_) links_.push_back(LinksFrom(corner));
  }

  // To each of the goals.
  std::vector<float> ShortestFrom(NavPoint start, const std::vector<NavPoint>& goals) const {
    std::vector<float> meters(corners_.size(), kInfinity);
    std::multimap<float, size_t> open;
    for (const auto& [length, corner] : LinksFrom(start))
      open.emplace(meters[corner] = length, corner);
    for (; !open.empty(); open.erase(open.begin())) {
      const auto [so_far, from] = *open.begin();
      if (so_far > meters[from]) continue;
      for (const auto& [length, to] : links_[from]) {
        if (so_far + length < meters[to]) open.emplace(meters[to] = so_far + length, to);
      }
    }
    std::vector<float> shortest;
    for (const NavPoint& goal : goals) {
      float best = StraightMeters(start, goal);
      for (const auto& [length, corner] : LinksFrom(goal))
        best = std::min(best, meters[corner] + length);
      shortest.push_back(best);
    }
    return shortest;
  }

 private:
  using Links = std::vector<std::pair<float, size_t>>;

  float StraightMeters(NavPoint from, NavPoint to) const {
    const WalkResult walk = navmesh_.Walk(from, Flat(to.position - from.position), {});
    const bool arrives = !walk.blocked && std::abs(walk.end.position.y - to.position.y) < 1;
    return arrives ? FlatDistance(from.position, to.position) : kInfinity;
  }

  Links LinksFrom(NavPoint from) const {
    Links links;
    for (size_t i = 0; i < corners_.size(); ++i) {
      const float length = StraightMeters(from, corners_[i]);
      if (length < kInfinity) links.emplace_back(length, i);
    }
    return links;
  }

  const Navmesh& navmesh_;
  std::vector<NavPoint> corners_;
  std::vector<Links> links_;
};

class WholeLevel : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    level = LevelNamed(GetParam());
    if (!level) GTEST_SKIP() << "ENFILADE_TEST_DATA is not set";
  }

  NavPoint Anywhere() { return AnywhereInPlay(*level, random); }
  const Navmesh& navmesh() const { return level->navmesh(); }
  bool CrossesAWall(Vec3 from, Vec3 to) const {
    return level->bvh().Occluded(Raised(from, 1), Raised(to, 1));
  }

  std::shared_ptr<const Level> level;
  Random random{1, 0, 0, "whole level"};
};

TEST_P(WholeLevel, BodiesStayOnTheFloorAndCrossNoWall) {
  constexpr int kBodies = 150;
  constexpr int kSteps = 100;
  int off_the_floor = 0;
  for (int body = 0; body < kBodies; ++body) {
    NavPoint at = Anywhere();
    const Vec2 step = random.Direction() * (body % 2 == 0 ? 0.12F : 0.6F);
    for (int i = 0; i < kSteps; ++i) {
      const NavPoint next = navmesh().Slide(at, step, {});
      ASSERT_LE(FlatDistance(at.position, next.position), Length(step) + 0.002F);
      ASSERT_FALSE(CrossesAWall(at.position, next.position));
      at = next;
      ASSERT_LT(Distance(navmesh().NearestIn(at.poly, Flat(at.position)).position, at.position),
                0.01);
      off_the_floor +=
          level->bvh().Occluded(Raised(at.position, 0.2F), Raised(at.position, -0.2F)) ? 0 : 1;
    }
  }
  EXPECT_LT(off_the_floor, kBodies * kSteps / 30);
}

TEST_P(WholeLevel, HeadingForEachFirstCornerReachesTheGoal) {
  RouteSearch search(navmesh());
  for (int trip = 0; trip < 60; ++trip) {
    NavPoint at = Anywhere();
    const NavPoint goal = Anywhere();
    const float meters = PathLength(PathBetween(*level, at.position, goal.position));
    for (int step = 0; step < meters / 0.3F * 1.1F + 40; ++step) {
      const Route route = search.Find(at, goal, {}, kUnlimitedExpansions);
      const Corner corner = FirstCorner(navmesh(), route.polys, at.position, goal.position);
      at = navmesh().Slide(at, ClampLength(Flat(corner.position - at.position), 0.3F), {});
    }
    EXPECT_LT(FlatDistance(at.position, goal.position), 0.02) << "trip " << trip;
  }
}

TEST_P(WholeLevel, PathsKeepClearOfWalls) {
  for (int trip = 0; trip < 100; ++trip) {
    const Vec3 from = Anywhere().position;
    const std::vector<Vec3> path = PathBetween(*level, from, Anywhere().position);
    ASSERT_FALSE(path.empty());
    for (size_t i = 1; i < path.size(); ++i) {
      const Vec3 side = Lift(Perpendicular(Normalized(Flat(path[i] - path[i - 1])))) * 0.22F;
      ASSERT_FALSE(CrossesAWall(path[i - 1] + side, path[i] + side));
      ASSERT_FALSE(CrossesAWall(path[i - 1] - side, path[i] - side));
    }
  }
}

TEST_P(WholeLevel, PathsAreNearlyTheShortest) {
  constexpr int kEnds = 46;
  constexpr size_t kLongest = 1000;
  const CornerGraph graph(navmesh());
  std::vector<NavPoint> goals(kEnds);
  std::ranges::generate(goals, [&] { return Anywhere(); });
  std::vector<std::pair<float, float>> trips;  // The shortest length, and ours as a multiple of it.
  for (int i = 0; i < kEnds; ++i) {
    const NavPoint start = Anywhere();
    const std::vector<float> shortest = graph.ShortestFrom(start, goals);
    for (int j = 0; j < kEnds; ++j) {
      std::vector<Vec3> path = PathBetween(*level, start.position, goals[j].position);
      for (Vec3& point : path) point.y = 0;
      trips.emplace_back(shortest[j], (PathLength(path) + 0.01F) / (shortest[j] + 0.01F));
      ASSERT_GT(trips.back().second, 0.999);
    }
  }
  std::ranges::sort(trips, std::greater());
  double mean = 0;
  float worst = 0;
  for (const auto& [meters, ratio] : std::span(trips).first(kLongest)) {
    mean += ratio / kLongest;
    worst = std::max(worst, ratio);
  }
  std::printf("over the shortest: mean %.2f%%, worst %.1f%%\n", 100 * (mean - 1),
              100 * (worst - 1));
  EXPECT_LT(mean, 1.01);
  EXPECT_LT(worst, 1.2);
}

TEST_P(WholeLevel, DetourSeesTheSameGround) {
  const std::shared_ptr<dtNavMesh> detour = MakeDetourMesh(*level).value();
  dtNavMeshQuery query;
  ASSERT_TRUE(dtStatusSucceed(query.init(detour.get(), 4096)));
  const dtQueryFilter filter;
  const Vec3 reach(0.5F, 1, 0.5F);
  const auto [start, goal] = FarEnds(*level, 0).value();
  std::array<dtPolyRef, 2> ends{};
  Vec3 nearest;
  query.findNearestPoly(&start.position.x, &reach.x, &filter, &ends[0], &nearest.x);
  EXPECT_LT(Distance(nearest, start.position), 0.3);
  query.findNearestPoly(&goal.position.x, &reach.x, &filter, &ends[1], &nearest.x);
  std::vector<dtPolyRef> polys(1024);
  int count = 0;
  query.findPath(ends[0], ends[1], &start.position.x, &goal.position.x, &filter, polys.data(),
                 &count, static_cast<int>(polys.size()));
  ASSERT_GT(count, 1);
  EXPECT_EQ(polys[count - 1], ends[1]);

  Random dice(1, 0, 0, "detour");
  for (int i = 0; i < 200; ++i) {
    const Vec3 point = AnywhereInPlay(*level, dice).position;
    dtPolyRef poly = 0;
    query.findNearestPoly(&point.x, &reach.x, &filter, &poly, &nearest.x);
    ASSERT_NE(poly, 0);
    EXPECT_LT(Distance(nearest, point), 0.3);
  }
}

TEST_P(WholeLevel, SkirmishSitesAreRoomyAndFarApart) {
  const auto [first, second] = FarEnds(*level, 0).value();
  const Vec3 size = level->islands()[0].bounds.size();
  EXPECT_GT(PathLength(PathBetween(*level, first.position, second.position)),
            0.75 * std::max(size.x, size.z));
  EXPECT_GT(navmesh().Clearance(first, 2), 0.8);
  EXPECT_GT(navmesh().Clearance(second, 2), 0.8);
  EXPECT_FALSE(FarEnds(*level, static_cast<int>(level->islands().size())).ok());
}

INSTANTIATE_TEST_SUITE_P(Each, WholeLevel,
                         testing::Values("demo", "dive_level.glb", "sauerbraten_zdm2.glb",
                                         "dungeon.obj", "nav_test.obj", "undulating.obj"),
                         [](const auto& test) {
                           return test.param.substr(0, test.param.find('.'));
                         });

TEST(PlaySpace, IsTheArenaAndNotItsLargerRoofs) {
  const auto level = LevelNamed("sauerbraten_zdm2.glb");
  if (!level) GTEST_SKIP() << "ENFILADE_TEST_DATA is not set";
  EXPECT_LT(level->islands()[0].bounds.max.y, 2);
  EXPECT_GT(level->islands()[1].area, level->islands()[0].area);
}

}  // namespace
}  // namespace enfilade
