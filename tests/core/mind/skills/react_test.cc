#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/serial/field_diff.h"
#include "core/base/trig.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// A guard near a low wall, and a player 100 m away who fires one shot at it.
Battle GuardUnderFire(const std::string& weapon, Vec3 shooter, uint32_t seed) {
  Battle battle = Battle::On(
      GroundWith({{{-46, 0, -33}, {-43, 1.2, -32.6}}, {{-33, 0, -46}, {-32.6, 1.2, -43}}}),
      absl::StrFormat(R"(
archetypes: {player: {weapons: [%s]}}
weapons: {assault-rifle-b: {spread: 0}}
spawns: [{name: guard, faction: red, at: [-42, 0, -42], facing: 225, invulnerable: true}]
player_spawns: [{faction: blue, at: [%f, 0, %f]}])",
                      weapon, shooter.x, shooter.z),
      seed);
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.RunSeconds(0.5);
  battle.FireAt("p", Raised(battle["guard"].position, 1.3F));
  battle.Step();
  battle.Send("set_input {player: 'p' input {}}");
  return battle;
}

TEST(React, ASilencedRifleCausesPanicAndGivesNoPosition) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = GuardUnderFire("silenced-rifle-a", {29, 0, 29}, seed);
    Battle elsewhere = GuardUnderFire("silenced-rifle-a", {45, 0, 10}, seed);
    ASSERT_TRUE(battle.RunUntil([&] { return battle.SkillOf("guard") == "react"; }, 1));
    EXPECT_THAT(battle.MindOf("guard").arbiter.reason, testing::HasSubstr("heard no shot"));
    elsewhere.RunUntil([&] { return elsewhere.state().tick == battle.state().tick; }, 1);

    float run_meters = 0;
    float turned_degrees = 0;
    while (battle.SkillOf("guard") == "react" && battle.seconds() < 20) {
      const Body before = battle.BodyOf("guard");
      battle.Step();
      elsewhere.Step();
      run_meters += Distance(before.position(), battle["guard"].position);
      turned_degrees +=
          std::abs(TurnDegrees(before.facing_degrees, battle.BodyOf("guard").facing_degrees));
      if (!battle.MindOf("guard").beliefs.contacts.empty() ||
          !elsewhere.MindOf("guard").beliefs.contacts.empty())
        break;
      ASSERT_EQ(FirstDifference(battle.MindOf("guard"), elsewhere.MindOf("guard")), std::nullopt);
    }
    EXPECT_GT(battle.seconds(), 6);
    EXPECT_LT(battle.seconds(), 20);
    EXPECT_GT(run_meters, 10);
    EXPECT_GT(turned_degrees, 360);
  }
}

TEST(React, ALoudRifleSendsItToCoverFromItsGuessAndThenItEdgesOut) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = GuardUnderFire("assault-rifle-b", {29, 0, 29}, seed);
    ASSERT_TRUE(battle.RunUntil([&] { return battle.SkillOf("guard") == "react"; }, 1));
    const Vec3 guess = Raised(battle.MindOf("guard").beliefs.Disturbance(0)->position, 1.6F);
    const auto is_in_view = [&] { return battle.IsClear(guess, battle.BodyOf("guard").eye()); };
    const auto is_hiding = [&] {
      return !is_in_view() && battle.BodyOf("guard").motion == Motion::kStill;
    };
    ASSERT_TRUE(battle.RunUntil(is_hiding, 6));

    const Vec3 hiding_place = battle["guard"].position;
    ASSERT_TRUE(battle.RunUntil(is_in_view, 6));
    battle.RunSeconds(0.8);
    EXPECT_GT(Dot(battle.BodyOf("guard").heading, Normalized(Flat(guess - hiding_place))), 0.9);
    EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("guard") == "p"; }, 40));
  }
}

TEST(React, AnEngagedSoldierHitFromTheFlankTurnsOnTheAttacker) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], health: 10000}
  - {name: mark, faction: blue, archetype: dummy, at: [0, 0, 15], invulnerable: true}
player_spawns: [{faction: blue, at: [20, 0, -8]}])",
                                         seed);
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    battle.RunSeconds(3);
    ASSERT_EQ(battle.TargetOf("a"), "mark");
    battle.FireAt("p", Raised(battle["a"].position, 1.2F));
    ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kDamaged, "a") > 0; }, 2));
    EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "p"; }, 1.5)) << seed;
  }
}

TEST(React, AnEnemyWhoAppearsDuringARunToCoverIsFiredOn) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = GuardUnderFire("assault-rifle-b", {29, 0, 29}, seed);
    ASSERT_TRUE(
        battle.RunUntil([&] { return battle.BodyOf("guard").motion == Motion::kRunning; }, 2));
    const Vec3 ahead = battle["guard"].position + Lift(battle.BodyOf("guard").heading * 10.0F);
    battle.Send(
        absl::StrFormat("spawn {name: 'near' faction: 'blue' archetype: 'dummy' at {x: %f z: %f}}",
                        ahead.x, ahead.z));
    EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kShot, "guard") > 0; }, 1.5))
        << seed;
  }
}

TEST(Startle, OnlyOneWhoExpectedNothingFlinches) {
  const auto flinches = [](const std::string& more) {
    Battle battle =
        Battle::OnFlatGround("spawns: [{name: a, faction: red, at: [0, 0, 0]" + more + "}]");
    battle.RunSeconds(0.3);
    battle.Send("spawn {name: 'b' faction: 'blue' archetype: 'dummy' at {z: 7}}");
    const bool flinched =
        battle.RunUntil([&] { return battle.BodyOf("a").action == Action::kFlinch; }, 1);
    EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kShot) > 0; }, 1.5));
    return flinched;
  };
  EXPECT_TRUE(flinches(""));
  EXPECT_FALSE(flinches(", advance_to: [0, 0, 40]"));
}

TEST(Dodge, RollsOutOfAPlayersAimAndNeverIntoAWall) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(GroundWith({{{1, 0, -3}, {2, 3, 3}}}), R"(
archetypes: {player: {invulnerable: true}}
spawns: [{name: a, faction: red, at: [0, 0, 0], skills: [idle, open_combat, dodge], combat_behavior: standing}]
player_spawns: [{faction: blue, at: [0, 0, 15], facing: 90}])",
                               seed);
    const auto is_rolling = [&] { return battle.BodyOf("a").motion == Motion::kRolling; };
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    battle.Send("set_input {player: 'p' input {facing: 90 aim: true}}");
    EXPECT_FALSE(battle.RunUntil(is_rolling, 4));
    battle.Send("set_input {player: 'p' input {facing: 180 aim: true}}");
    ASSERT_TRUE(battle.RunUntil(is_rolling, 4));
    battle.RunSeconds(0.7);
    EXPECT_LT(battle["a"].position.x, -3);
  }
}

}  // namespace
}  // namespace enfilade
