#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Charge, RunsAtItsTargetFiringPastAnyCover) {
  Battle battle = Battle::On(GroundWith({{{1, 0, 5}, {6, 1.2, 5.4}}}), R"(
spawns:
  - {name: a, faction: red, archetype: charger, at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 30]})");
  ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].position.z > 26.5F; }, 9));
  EXPECT_GT(battle.Count(v1::Event::kShot), 15);
}

}  // namespace
}  // namespace enfilade
