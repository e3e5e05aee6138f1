#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

// The second of two can see nothing, behind its wall.
Battle SpotterAndListener(int squad_size, float apart_meters) {
  Battle battle = Battle::On(GroundWith({{{3, 0, -5}, {4, 3, 50}}}), absl::StrFormat(R"(
archetypes: {rifleman: {skills: [idle], reports: {range: 20, delay: 1}}}
spawns: [{name: red, faction: red, at: [0, 0, 0], count: 2, squad_size: %d}])",
                                                                                     squad_size));
  battle.Send("teleport {who: 'red.1' to {}}");
  battle.Send(absl::StrFormat("teleport {who: 'red.2' to {x: %f}}", apart_meters));
  battle.Send("spawn {name: 'b' faction: 'blue' archetype: 'dummy' at {z: 8}}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("red.1") == "b"; }, 3));
  return battle;
}

TEST(Reports, ArriveAfterTheDelayAndKeepTheirAge) {
  Battle battle = SpotterAndListener(2, 10);
  const double seen_at = battle.seconds();
  ASSERT_TRUE(battle.RunUntil([&] { return battle.TargetOf("red.2") == "b"; }, 2));
  EXPECT_GE(battle.seconds() - seen_at, 1);
  const Contact& told = battle.MindOf("red.2").beliefs.contacts[0];
  EXPECT_EQ(told.source, Source::kTold);
  EXPECT_FALSE(told.visible);
  EXPECT_GE(battle.SecondsAt(battle.state().tick - told.tick), 1);
  EXPECT_EQ(told.position, battle["b"].position);
}

TEST(Reports, CarryOnlySoFarAndOnlyWithinTheSquad) {
  for (const auto& [squad_size, meters] : {std::pair(2, 25.0F), std::pair(1, 10.0F)}) {
    Battle battle = SpotterAndListener(squad_size, meters);
    battle.RunSeconds(5);
    EXPECT_TRUE(battle.MindOf("red.2").beliefs.contacts.empty());
  }
}

TEST(Reports, ADeathIsPassedOn) {
  Battle battle = SpotterAndListener(2, 10);
  ASSERT_TRUE(battle.RunUntil([&] { return battle.TargetOf("red.2") == "b"; }, 2));
  battle.Send("set_health {who: 'b' health: 0}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.MindOf("red.2").beliefs.contacts.empty(); }, 2));
}

}  // namespace
}  // namespace enfilade
