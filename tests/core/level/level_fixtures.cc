#include "tests/core/level/level_fixtures.h"

#include "content/levels/built_in_levels.h"
#include "core/level/bake/bake.h"
#include "core/level/import/import.h"
#include "core/level/nav/funnel.h"
#include "core/level/nav/route_search.h"
#include "tests/support/test_levels.h"

namespace enfilade {

LevelBuilder FloorOf(float side_meters) {
  LevelBuilder builder;
  builder.Floor(Plot::Around({0, 0}, Vec2(side_meters)));
  return builder;
}

std::shared_ptr<const Level> BakeAfresh(const Mesh& mesh) {
  SerialExecutor executor;
  return BakeLevel(mesh, {}, executor, nullptr).value();
}

std::shared_ptr<const Level> LevelNamed(const std::string& name) {
  if (const std::optional<Mesh> mesh = BuiltInLevel(name)) return BakeForTest(*mesh);
  const std::optional<std::string> path = TestDataPath("levels/" + name);
  return path ? BakeForTest(ImportMesh(DiskFiles(), *path, {}).value().mesh) : nullptr;
}

NavPoint Standing(const Level& level, Vec3 point) {
  return level.navmesh().Nearest(point, 2).value();
}

NavPoint AnywhereInPlay(const Level& level, Random& random) {
  const std::vector<Landmark>& landmarks = level.landmarks();
  const auto in_play = std::ranges::upper_bound(landmarks, 0, {}, &Landmark::island);
  const NavPoint near = landmarks[random.Below(in_play - landmarks.begin())].point;
  return level.navmesh().Walk(near, random.InDisc(5), {}).end;
}

std::vector<Vec3> PathBetween(const Level& level, Vec3 from, Vec3 to) {
  const NavPoint start = Standing(level, from);
  const NavPoint goal = Standing(level, to);
  const Route route = RouteSearch(level.navmesh()).Find(start, goal, {}, kUnlimitedExpansions);
  if (route.status != RouteStatus::kComplete) return {};
  return StraightPath(level.navmesh(), route.polys, start.position, goal.position);
}

}  // namespace enfilade
