#include <string>

#include <gmock/gmock.h>

#include "core/api/match.h"
#include "core/base/system/thread_pool.h"
#include "core/io/load/load.h"
#include "tests/support/test_levels.h"

namespace enfilade {
namespace {

class RealLevel : public testing::TestWithParam<const char*> {};

TEST_P(RealLevel, HostsAFightToTheFinishWithDeathsOnBothSides) {
  const std::optional<std::string> path = TestDataPath(std::string("levels/") + GetParam());
  if (!path) GTEST_SKIP() << "ENFILADE_TEST_DATA is not set";
  ThreadPool pool(0);
  const auto model = LoadModel({.input = *path}, pool, nullptr);
  ASSERT_TRUE(model.ok()) << model.status();

  Match simulation(*model, 1);
  const State& state = simulation.state();
  ASSERT_EQ(state.slots(), 24);
  if (path->ends_with("zdm2.glb")) {
    for (const Body& body : state.world.bodies)
      EXPECT_LT(body.position().y, 2) << "not in the arena";
  }
  while (!state.outcome.ended && state.tick < 600 * 30) simulation.Step({}, pool);
  EXPECT_TRUE(state.outcome.ended);
  for (const Score& score : state.scores) EXPECT_GT(score.deaths, 0);
}

INSTANTIATE_TEST_SUITE_P(Skirmish, RealLevel,
                         testing::Values("dive_level.glb", "sauerbraten_zdm2.glb", "dungeon.obj",
                                         "nav_test.obj"));

}  // namespace
}  // namespace enfilade
