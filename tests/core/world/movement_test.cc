#include "core/world/bodies/movement.h"

#include <vector>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// Also checks, in every tick, that nobody passes through a wall or overlaps another body.
bool RunCheckingBodies(Battle& battle, double most_seconds, const std::function<bool()>& done) {
  std::vector<Body> before = battle.state().world.bodies;
  int through_walls = 0;
  float least_gap = kInfinity;
  const bool finished = battle.RunUntil(
      [&] {
        const std::vector<Body>& bodies = battle.state().world.bodies;
        for (size_t i = 0; i < bodies.size(); ++i) {
          const Vec3 from = Raised(before[i].position(), 1);
          if (battle.model().level->bvh().Occluded(from, Raised(bodies[i].position(), 1)))
            ++through_walls;
          for (size_t j = 0; j < i; ++j) {
            least_gap =
                std::min(least_gap, Distance(bodies[i].position(), bodies[j].position()) - 0.7F);
          }
        }
        before = bodies;
        return done();
      },
      most_seconds);
  EXPECT_EQ(through_walls, 0);
  EXPECT_GT(least_gap, -0.03F);
  return finished;
}

Mesh WallWithDoor() {
  return GroundWith({{{-50, 0, -0.2}, {-0.6, 3, 0.2}}, {{0.6, 0, -0.2}, {50, 3, 0.2}}});
}

TEST(Movement, TurningTakesAsLongAtEveryTickRate) {
  for (const int hertz : {20, 30, 120}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
tick_rate: %d
patrol_paths: {about: {points: [{at: [0, 0, 0], facing: 170, wait_seconds: 9}]}}
spawns: [{name: a, faction: red, at: [0, 0, 0], patrol_path: about}])",
                                                         hertz));
    ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].facing_degrees > 0; }, 1));
    const double began = battle.seconds() - 1.0 / hertz;
    ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].facing_degrees == 170; }, 2));
    EXPECT_NEAR(battle.seconds() - began, 170.0 / 270, 1.0 / hertz) << hertz << " Hz";
  }
}

TEST(Movement, RunningIsAsFastAtEveryTickRate) {
  for (const int hertz : {10, 30, 128}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(
        "tick_rate: %d\nspawns: [{name: a, faction: red, at: [0, 0, 0], advance_to: [90, 0, 0]}]",
        hertz));
    battle.RunSeconds(10);
    EXPECT_NEAR(battle["a"].position.x, 45, 0.5) << hertz << " Hz";
  }
}

void ExpectCrowdsToPassInTheDoor(int each_way, double most_seconds) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(WallWithDoor(),
                               absl::StrFormat(R"(
archetypes: {walker: {extends: dummy, skill_params: {advance: {search_growth: 0, search_radius: 8}}}}
spawns:
  - {faction: red, archetype: walker, at: [0, 0, -8], radius: 5, count: %d, advance_to: [0, 0, 20]}
  - {faction: red, archetype: walker, at: [0, 0, 8], radius: 5, count: %d, advance_to: [0, 0, -20]})",
                                               each_way, each_way),
                               seed);
    const auto all_through = [&] {
      for (int slot = 0; slot < 2 * each_way; ++slot) {
        if ((battle.state().world.bodies[slot].position().z > 0) != (slot < each_way)) return false;
      }
      return true;
    };
    EXPECT_TRUE(RunCheckingBodies(battle, most_seconds, all_through)) << "seed " << seed;
    EXPECT_EQ(battle.Count(v1::Event::kBlocked), 0) << "seed " << seed;
  }
}

TEST(Movement, TwentyEachWayPassAOneWideDoorWithinAMinute) { ExpectCrowdsToPassInTheDoor(20, 60); }

TEST(Movement, FourEachWayPassAOneWideDoor) { ExpectCrowdsToPassInTheDoor(4, 15); }

TEST(Movement, ASoldierStandingInADoorStepsAside) {
  Battle battle = Battle::On(WallWithDoor(), R"(
spawns:
  - {faction: red, at: [0, 0, 0]}
  - {name: a, faction: red, at: [0, 0, -8], advance_to: [0, 0, 10]})");
  EXPECT_TRUE(RunCheckingBodies(battle, 8, [&] { return battle["a"].position.z > 8; }));
}

TEST(Movement, ACrowdedSpawnSpreadsOut) {
  Battle battle = Battle::OnFlatGround("spawns: [{faction: red, at: [0, 0, 0], count: 100}]");
  RunCheckingBodies(battle, 0.1, [] { return false; });
}

}  // namespace
}  // namespace enfilade
