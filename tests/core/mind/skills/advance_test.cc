#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Advance, FightsWhatItMeetsAndStillArrives) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [-60, 0, 0], advance_to: [60, 0, 0]}
  - {name: d, faction: blue, archetype: dummy, at: [0, 0, 10]})");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) > 0; }, 70));
  EXPECT_FALSE(battle["d"].alive);
  EXPECT_LT(FlatDistance(battle["a"].position, {60, 0, 0}), 1.5);
}

TEST(Advance, SearchesOutwardUntilItFindsAnEnemyInAYard) {
  const Mesh yard = GroundWith(
      {{{20, 0, 20}, {30, 3, 20.4}}, {{20, 0, 20}, {20.4, 3, 30}}, {{20, 0, 30}, {30, 3, 30.4}}});
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(yard, R"(
spawns:
  - {faction: red, at: [-30, 0, -30], count: 4, squad_size: 2, advance_to: [-10, 0, -10]}
  - {name: d, faction: blue, archetype: dummy, at: [22, 0, 25]})",
                               seed);
    EXPECT_TRUE(battle.RunUntil([&] { return !battle["d"].alive; }, 240)) << "seed " << seed;
  }
}

TEST(Advance, ObeysANewOrder) {
  Battle battle = Battle::OnFlatGround(
      "spawns: [{name: a, faction: red, at: [0, 0, 0], advance_to: [5, 0, 0]}]");
  battle.RunSeconds(10);
  battle.Send("advance_to {who: 'a' to {x: -70}}");
  EXPECT_TRUE(
      battle.RunUntil([&] { return FlatDistance(battle["a"].position, {-70, 0, 0}) < 1.5F; }, 30));
}

}  // namespace
}  // namespace enfilade
