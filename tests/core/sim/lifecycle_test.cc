#include "core/sim/entities/lifecycle.h"

#include <string>

#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Lifecycle, TheDeadLieStunnedThenVanishThenRespawnAtHome) {
  Battle battle = Battle::OnFlatGround(
      "spawns: [{name: d, faction: red, archetype: dummy, at: [5, 0, 5], respawn_seconds: 5}]");
  battle.Send("teleport {who: 'd' to {x: -20}}");
  battle.Send("set_health {who: 'd' health: 0}");
  battle.RunSeconds(2.9);
  EXPECT_TRUE(battle["d"].present);
  battle.RunSeconds(2);
  EXPECT_FALSE(battle["d"].present);
  battle.RunSeconds(0.2);
  EXPECT_EQ(battle["d"].health, 100);
  EXPECT_LT(FlatDistance(battle["d"].position, {5, 0, 5}), 0.01);
}

Battle ThreeSides() {
  return Battle(ModelFromYaml(R"(
level: range
factions: {red: {hostile_to: [blue]}, blue: {}, villagers: {}}
spawns:
  - {name: red, faction: red, archetype: dummy, at: [0, 0, 0]}
  - {name: blue, faction: blue, archetype: dummy, at: [9, 0, 0]}
  - {faction: villagers, archetype: dummy, at: [0, 0, 9], count: 5})"));
}

TEST(Lifecycle, TheLastSideWinsAndBystandersDoNot) {
  Battle battle = ThreeSides();
  battle.Send("set_health {who: 'blue' health: 0}");
  battle.RunSeconds(1);
  EXPECT_EQ(battle.state().tick, 1);
  EXPECT_EQ(battle.Events(v1::Event::kMatchEnded).at(0).match_ended().winner(), "red");
}

TEST(Lifecycle, NobodyLeftIsADraw) {
  Battle battle = ThreeSides();
  battle.Send("set_health {who: 'blue' health: 0}");
  battle.Send("set_health {who: 'red' health: 0}");
  battle.Step();
  EXPECT_EQ(battle.Events(v1::Event::kMatchEnded).at(0).match_ended().winner(), "");
}

TEST(Lifecycle, AMatchWithOneSideWaitsForTheOther) {
  Battle battle(ModelFromYaml(R"(
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{faction: red, at: [0, 0, 0]}])"));
  battle.RunSeconds(1);
  EXPECT_FALSE(battle.state().outcome.ended);
}

}  // namespace
}  // namespace enfilade
