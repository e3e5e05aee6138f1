#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Hunting, FiresBlindBrieflyThenSearchesAndGivesUp) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], skill_params: {hunting: {predict: false}}}
  - {name: d, faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 14]})");
  battle.RunSeconds(3);
  battle.Send("remove {who: 'd'}");
  const int shots_before = battle.Count(v1::Event::kShot);
  battle.RunSeconds(2);
  const int shots_after = battle.Count(v1::Event::kShot);
  EXPECT_GT(shots_after, shots_before);
  EXPECT_EQ(battle["a"].skill, "hunting");

  EXPECT_TRUE(
      battle.RunUntil([&] { return FlatDistance(battle["a"].position, {0, 0, 14}) < 2; }, 5));
  EXPECT_TRUE(
      battle.RunUntil([&] { return FlatDistance(battle["a"].position, {0, 0, 14}) > 6; }, 8));
  EXPECT_TRUE(battle.RunUntil([&] { return battle["a"].skill == "idle"; }, 15));
  EXPECT_EQ(battle.Count(v1::Event::kShot), shots_after);
}

}  // namespace
}  // namespace enfilade
