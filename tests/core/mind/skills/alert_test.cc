#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Alert, GoesToLookAtAGlimpseAndThenReturnsToItsPost) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: d, faction: blue, archetype: dummy, at: [10, 0, 6]})");
  ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].skill == "alert"; }, 3));
  battle.Send("remove {who: 'd'}");
  EXPECT_TRUE(
      battle.RunUntil([&] { return FlatDistance(battle["a"].position, {10, 0, 6}) < 3.5F; }, 12));
  battle.RunSeconds(20);
  EXPECT_EQ(battle["a"].skill, "idle");
  EXPECT_LT(FlatDistance(battle["a"].position, {0, 0, 0}), 0.5);
}

}  // namespace
}  // namespace enfilade
