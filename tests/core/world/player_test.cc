#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle WithPlayer(const std::string& yaml) {
  Battle battle = Battle::OnFlatGround("player_spawns: [{faction: blue, at: [0, 0, 0]}]\n" + yaml);
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Step();
  return battle;
}

void Press(Battle& battle, const std::string& input) {
  battle.Send("set_input {player: 'p' input {" + input + "}}");
}

TEST(Player, MovesAtTheSpeedOfItsButtonsHoweverLongTheDirection) {
  for (const auto& [buttons, speed] :
       {std::pair("", 4.5), {"sprint: true", 6.5}, {"aim: true", 1.6}, {"crouch: true", 1.4}}) {
    Battle battle = WithPlayer("");
    Press(battle, std::string("move_x: 3e38 ") + buttons);
    battle.RunSeconds(2);
    EXPECT_NEAR(battle["p"].position.x, 2 * speed, 1e-3) << buttons;
  }
}

TEST(Player, RollsLowAndThenMustRest) {
  Battle battle = WithPlayer("");
  Press(battle, "roll: true");
  battle.RunSeconds(0.6);
  EXPECT_EQ(battle["p"].stance, Stance::kCrouching);
  battle.RunSeconds(0.6);
  EXPECT_NEAR(battle["p"].position.z, 6 * 0.6, 1e-3);
}

TEST(Player, KillsWithFiveRifleShotsAndSpendsAmmunition) {
  Battle battle = WithPlayer("spawns: [{name: d, faction: red, archetype: dummy, at: [0, 0, 10]}]");
  Press(battle, "fire: true aim: true pitch: -2");
  ASSERT_TRUE(battle.RunUntil([&] { return !battle["d"].alive; }, 1));
  EXPECT_EQ(ViewPlayer(battle.model(), battle.state(), battle.SlotOf("p")).ammunition[0].loaded,
            25);
  Press(battle, "reload: true");
  battle.RunSeconds(2.2);
  const AmmunitionView rifle =
      ViewPlayer(battle.model(), battle.state(), battle.SlotOf("p")).ammunition[0];
  EXPECT_EQ(rifle.loaded, 30);
  EXPECT_EQ(rifle.reserve, battle.model().rules.weapons[rifle.weapon].reserve_rounds - 5);
}

TEST(Player, MansATurretWithinItsArcUntilItMoves) {
  Battle battle = Battle::OnFlatGround(R"(
turrets: {gun: {at: [0, 0, 0], facing: 0, arc: 90}}
player_spawns: [{faction: blue, at: [0, 0, -1], radius: 0}])");
  const auto act = [&](const std::string& input) {
    Press(battle, input);
    battle.RunSeconds(0.5);
    return battle.model().rules.weapons[*battle["p"].weapon].name;
  };
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  EXPECT_EQ(act("use: true"), "mounted-gun-a");
  act("fire: true facing: 90");
  EXPECT_EQ(battle.Count(v1::Event::kShot), 0);
  EXPECT_EQ(act("fire: true facing: 30"), "mounted-gun-a");
  EXPECT_GE(battle.Count(v1::Event::kShot), 5);
  act("");
  const int left = battle.GunOf("p").magazine().loaded;
  EXPECT_EQ(act("move_z: 0.1"), "assault-rifle-b");
  EXPECT_EQ(act("use: true"), "mounted-gun-a");
  EXPECT_EQ(battle.GunOf("p").magazine().loaded, left);
  EXPECT_EQ(act("move_x: 1"), "assault-rifle-b");
  EXPECT_EQ(act("weapon_slot: 1"), "pistol-semi-a");
}

TEST(Player, StrikesAndJumps) {
  Battle battle = Battle::OnFlatGround(R"(
links: {gap: {kind: jump, from: [0.5, 0, 0], to: [4, 0, 0]}}
player_spawns: [{faction: blue, at: [0, 0, 0], radius: 0}]
spawns: [{name: post, faction: red, archetype: dummy, at: [0, 0, 1.3]}])");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Send("set_input {player: 'p' input {melee: true}}");
  battle.RunSeconds(0.5);
  EXPECT_EQ(battle["post"].health, 40);
  battle.Send("set_input {player: 'p' input {jump: true facing: 90}}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle["p"].position.x > 3.9; }, 3));
}

TEST(Player, APistolFiresOnceAPull) {
  Battle battle = WithPlayer("");
  Press(battle, "fire: true weapon_slot: 1");
  battle.RunSeconds(2);
  EXPECT_EQ(battle.Count(v1::Event::kShot), 1);
}

TEST(Player, HitsARunnerWhereTheScreenShowedIt) {
  for (const bool compensated : {true, false}) {
    Battle battle = WithPlayer(
        "spawns: [{name: d, faction: red, archetype: dummy, at: [-9, 0, 10], advance_to: [30, 0, "
        "10]}]");
    ASSERT_TRUE(battle.RunUntil([&] { return battle["d"].position.x > -0.1F; }, 5));
    const Tick shown = battle.state().tick;
    battle.RunSeconds(0.15);
    Press(battle, absl::StrFormat("fire: true aim: true pitch: -2 shown_tick: %d",
                                  compensated ? shown : 0));
    battle.Step();
    EXPECT_EQ(battle.Events(v1::Event::kShot).at(0).shot().hit(), compensated ? "d" : "");
  }
}

TEST(Player, CannotHurtAFriendWithFriendlyFireOff) {
  for (const bool friendly_fire : {true, false}) {
    Battle battle(ModelFromYaml(absl::StrFormat(R"(
level: range
factions: {blue: {friendly_fire: %s}}
player_spawns: [{faction: blue, at: [0, 0, 0]}]
spawns: [{name: d, faction: blue, archetype: dummy, at: [0, 0, 5]}])",
                                                friendly_fire ? "true" : "false")));
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    Press(battle, "fire: true");
    battle.RunSeconds(1);
    EXPECT_EQ(battle["d"].alive, !friendly_fire);
  }
}

}  // namespace
}  // namespace enfilade
