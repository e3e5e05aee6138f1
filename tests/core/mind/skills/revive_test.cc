#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle OneIsDowned(const std::string& friends) {
  Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
archetypes: {frail: {extends: dummy, health: 10, downed_time: 15}}
player_spawns: [{faction: red, at: [1, 0, 0]}]
spawns:
  - {name: frail, faction: red, archetype: frail, at: [0, 0, 0]}
  - {name: e, faction: blue, archetype: charger, at: [0, 0, -5]}
  %s)",
                                                       friends));
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kDowned) == 1; }, 5));
  battle.Send("teleport {who: 'e' to {x: 95 z: -95}}");
  battle.Send("take_over {who: 'e'}");
  return battle;
}

TEST(Revive, OneFriendComesToHelp) {
  Battle battle = OneIsDowned(
      "- {name: friends, faction: red, at: [0, 0, 15], count: 3, radius: 3, weapon_skill: none}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle["frail"].alive; }, 10));
  EXPECT_EQ(battle["frail"].health, 5);
  EXPECT_EQ(std::ranges::count(battle.state().world.bodies, Action::kRevive, &Body::action), 1);
  EXPECT_EQ(battle.Count(v1::Event::kKilled), 0);
}

TEST(Revive, APlayerHoldsUse) {
  Battle battle = OneIsDowned("");
  battle.Send("join_player {name: 'p' faction: 'red'}");
  battle.Send("set_input {player: 'p' input {use: true}}");
  battle.RunSeconds(1.8);
  EXPECT_EQ(battle["frail"].action, Action::kDowned);
  battle.RunSeconds(0.4);
  EXPECT_EQ(battle.Events(v1::Event::kRevived).at(0).revived().by(), "p");
}

TEST(Revive, WithNoHelpTheDownedDie) {
  Battle battle = OneIsDowned("");
  battle.RunSeconds(14.5);
  EXPECT_EQ(battle.Count(v1::Event::kKilled), 0);
  battle.RunSeconds(1);
  EXPECT_EQ(battle.Events(v1::Event::kKilled, "frail").at(0).killed().by(), "e");
  EXPECT_EQ(battle.state().scores[battle["frail"].faction].standing, 0);
}

}  // namespace
}  // namespace enfilade
