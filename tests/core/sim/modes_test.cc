// The built-in modes, the referee, and the commands that modes are made of.
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

// The players "r" and "b" alone. A wall runs down the middle.
Battle PlayersInMode(const std::string& mode, const std::string& more = "") {
  Battle battle(ModelFromYaml(GroundWith({{{0, 0, -40}, {1, 4, 40}}, {{-30, 0, 5}, {-29, 4, 45}}}),
                              "mode: {" + mode + "}\n" + more + R"(
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [-40, 0, 0], radius: 1}, {faction: blue, at: [40, 0, 0], radius: 1}])"));
  battle.Send("join_player {name: 'r' faction: 'red'}");
  battle.Send("join_player {name: 'b' faction: 'blue'}");
  battle.Step();
  return battle;
}

int PointsOf(const Battle& battle, const std::string& member) {
  return battle.state().scores[battle[member].faction].points;
}

std::string WinnerOf(const Battle& battle) {
  const std::vector<v1::Event> ends = battle.Events(v1::Event::kMatchEnded);
  return ends.empty() ? "not ended" : ends.front().match_ended().winner();
}

void HoldUse(Battle& battle, const std::string& player, double seconds) {
  for (const double end = battle.seconds() + seconds; battle.seconds() < end; battle.Step())
    battle.Send("set_input {player: '" + player + "' input {use: true}}");
}

TEST(ModeRules, KillsOfEnemiesScoreUpToTheLimit) {
  Battle battle =
      PlayersInMode("kind: team_deathmatch, warm_up: 0, score_limit: 2, respawn_seconds: 1");
  for (const char* victim : {"r", "b", "b"}) {
    EXPECT_EQ(WinnerOf(battle), "not ended");
    battle.Send(absl::StrFormat("damage {who: '%s' amount: 1000 by: 'r'}", victim));
    battle.RunSeconds(2);
  }
  EXPECT_EQ(WinnerOf(battle), "red");
  EXPECT_EQ(PointsOf(battle, "b"), 0);
  const Scorecard& card = battle.state().roster.characters[battle.SlotOf("r")].card;
  EXPECT_EQ(std::tuple(card.kills, card.deaths, card.points), std::tuple(2, 1, 2));
}

TEST(ModeRules, TheClockLeavesOutTheWarmUpAndALevelScoreIsADraw) {
  Battle battle = PlayersInMode("kind: team_deathmatch, warm_up: 3, time_limit: 5");
  battle.FireAt("r", Vec3(0));
  battle.RunSeconds(2.5);
  EXPECT_EQ(battle.Count(v1::Event::kShot), 0);
  ASSERT_TRUE(battle.RunUntil([&] { return battle.state().outcome.ended; }, 10));
  EXPECT_NEAR(battle.seconds(), 8, 0.1);
  EXPECT_EQ(WinnerOf(battle), "");
}

TEST(ModeRules, AreasScoreWhileTheyAreHeldAndSidesChangeEndsAtHalfTime) {
  Battle battle = PlayersInMode(
      "kind: domination, warm_up: 0, time_limit: 21, half_time: true, params: {score_interval: 1}",
      "objectives: {a: {kind: hold, at: [-20, 0, 0], owner: red}}");
  battle.RunSeconds(10.2);
  EXPECT_EQ(PointsOf(battle, "r"), 10);
  battle.RunSeconds(5);
  EXPECT_GT(battle["r"].position.x, 30);
  EXPECT_EQ(PointsOf(battle, "r"), 10);
  EXPECT_EQ(PointsOf(battle, "b"), 5);
}

TEST(ModeRules, ABombGoesOffUnlessItIsDefused) {
  Battle battle = PlayersInMode(
      "kind: demolition, warm_up: 0, score_limit: 3, params: {fuse_time: 10, break_time: 1}",
      "objectives: {a: {kind: use, at: [20, 0, 0], owner: blue}}");
  const auto plant = [&] {
    battle.Send("teleport {who: 'r' to {x: 19}}");
    HoldUse(battle, "r", 3.5);
    battle.Send("teleport {who: 'r' to {x: -20}}");
  };
  plant();
  battle.RunSeconds(12);
  EXPECT_EQ(PointsOf(battle, "r"), 1);

  plant();
  battle.Send("teleport {who: 'b' to {x: 21}}");
  HoldUse(battle, "b", 5.5);
  EXPECT_EQ(PointsOf(battle, "b"), 1);
  battle.RunSeconds(2);
  ASSERT_EQ(battle.Count(v1::Event::kRoundBegan), 2);
  EXPECT_TRUE(battle.Events(v1::Event::kRoundBegan)[1].round_began().changed_ends());

  battle.Send("set_health {who: 'b' health: 0}");
  battle.RunSeconds(0.5);
  EXPECT_EQ(battle.Events(v1::Event::kScored).back().scored().reason(),
            "the attackers are all dead");
  EXPECT_THAT(battle.ScriptErrors(), testing::IsEmpty());
}

TEST(ModeRules, ANewLifeBeginsOutOfTheEnemysSight) {
  Battle battle = PlayersInMode("kind: team_deathmatch, warm_up: 0, respawn_seconds: 1");
  battle.Send("teleport {who: 'b' to {x: -15 z: 4}}");
  battle.Send("set_health {who: 'r' health: 0}");
  battle.RunSeconds(1.5);
  ASSERT_TRUE(battle.BodyOf("r").alive());
  EXPECT_FALSE(battle.IsClear(battle.BodyOf("b").eye(), battle.BodyOf("r").eye()));
}

TEST(ModeRules, ACommandChangesASideOrAKindOrGivesALifeAtAPlace) {
  Battle battle = PlayersInMode("kind: team_deathmatch, warm_up: 0");
  battle.Send("set_faction {who: 'r' faction: 'blue'}");
  battle.Step();
  EXPECT_EQ(battle["r"].faction, battle["b"].faction);
  EXPECT_GT(battle["r"].position.x, 30);

  battle.Send("set_archetype {who: 'r' archetype: 'heavy'}");
  battle.Send("respawn {who: 'r' at {x: 10 z: 10}}");
  battle.Step();
  EXPECT_EQ(battle.model().rules.archetypes[battle.BodyOf("r").archetype].name, "heavy");
  EXPECT_LT(Distance(battle["r"].position, Vec3(10, 0, 10)), 0.5);
}

TEST(ModeRules, TakingASeatBringsNoNewLifeWhereTheDeadStayDead) {
  Battle battle = PlayersInMode("kind: demolition, warm_up: 0, team_size: 2",
                                "objectives: {a: {kind: use, at: [20, 0, 0], owner: blue}}");
  battle.Send("set_health {who: 'r' health: 0}");
  battle.RunSeconds(0.5);
  battle.Send("remove {who: 'r'}");
  battle.Step();
  battle.Send("join_player {name: 'r' faction: 'red'}");
  battle.RunSeconds(0.5);
  EXPECT_FALSE(battle.BodyOf("r").alive());
  EXPECT_EQ(battle.Count(v1::Event::kScored), 0);
}

}  // namespace
}  // namespace enfilade
