#include "core/mind/positions/positions.h"

#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Positions, CoverBehindALongWallIsNotTakenForNear) {
  // The near cover is 4 m away, but beyond a knee-high wall whose end is 40 m off.
  Battle battle = Battle::On(GroundWith({{{2, 0, -40}, {2.3, 0.9, 40}},
                                         {{3, 0, 1}, {6, 1.2, 1.4}},
                                         {{-12, 0, 1}, {-9, 1.2, 1.4}}}),
                             R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [-2, 0, 13]})");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.MindOf("a").position.cover != kNoCover; }, 3));
  EXPECT_LT(battle.MindOf("a").position.at.position.x, -8);
}

TEST(Positions, FlankWeightsPutSoldiersOnThatSideWithoutBrushingPast) {
  for (const auto& [weight, least, most] :
       {std::tuple("front", 0.7F, 1.0F), {"side", -0.5F, 0.5F}, {"rear", -1.0F, -0.7F}}) {
    for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
      Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
combat_behaviors: {mid_range: {flank_target_%s: 40}}
spawns:
  - {name: a, faction: red, at: [7, 0, 10], radius: 1, facing: 215}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 0], facing: 0})",
                                                           weight),
                                           seed);
      EXPECT_FALSE(battle.RunUntil([&] { return Length(battle["a"].position) < 4; }, 40));
      const float ahead = Normalized(battle["a"].position).z;
      EXPECT_THAT(ahead, testing::AllOf(testing::Ge(least), testing::Le(most)))
          << weight << ", seed " << seed;
    }
  }
}

TEST(Positions, ItHoldsItsCoverWhileTheTargetCloses) {
  Battle battle =
      Battle::On(GroundWith({{{-3, 0, 1}, {3, 1.2, 1.4}}, {{-3, 0, 13}, {3, 1.2, 13.4}}}), R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], invulnerable: true}
  - {name: d, faction: blue, archetype: dummy, invulnerable: true, at: [6, 0, 48], advance_to: [6, 0, 16]})");
  EXPECT_FALSE(battle.RunUntil([&] { return battle["a"].position.z > 1; }, 7));
}

TEST(Positions, ItPressesForwardAfterTwentySecondsWithoutEffect) {
  Battle battle = Battle::On(GroundWith({{{-3, 0, 1}, {3, 1.2, 1.4}}}), R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 38]})");
  EXPECT_FALSE(battle.RunUntil([&] { return battle["a"].position.z > 2; }, 20));
  EXPECT_TRUE(battle.RunUntil([&] { return battle["a"].position.z > 15; }, 25));
}

TEST(Positions, ANewBehaviourTakesEffectInMidFight) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 14], facing: 180}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 0]})");
  EXPECT_FALSE(battle.RunUntil([&] { return battle["a"].position.z < 13; }, 5));
  battle.Send("set_behavior {who: 'a' combat_behavior: 'close_range'}");
  EXPECT_TRUE(battle.RunUntil([&] { return Length(battle["a"].position) < 8.5F; }, 10));
}

}  // namespace
}  // namespace enfilade
