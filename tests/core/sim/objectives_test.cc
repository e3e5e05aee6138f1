// The rules of each kind of objective, and bots who play for one with no mode.
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> ObjectiveChanges(const Battle& battle) {
  std::vector<std::string> changes;
  for (const v1::Event& event : battle.Events(v1::Event::kObjectiveChanged))
    changes.push_back(event.actor() + " " + event.objective_changed().change());
  return changes;
}

const ObjectiveStatus& FirstObjective(const Battle& battle) {
  return battle.state().mode.objectives.front().status;
}

// The players "r" and "b", far from the middle.
Battle PlayersWith(const std::string& objectives) {
  Battle battle = Battle::On(GroundWith({}), objectives + R"(
player_spawns: [{faction: red, at: [-40, 0, 0], radius: 0}, {faction: blue, at: [40, 0, 0], radius: 0}])");
  battle.Send("join_player {name: 'r' faction: 'red'}");
  battle.Send("join_player {name: 'b' faction: 'blue'}");
  battle.Step();
  return battle;
}

TEST(Objectives, AnAreaIsCapturedInItsTimeUnlessAnEnemySharesIt) {
  Battle battle = PlayersWith("objectives: {a: {kind: hold, at: [0, 0, 0], seconds: 4}}");
  battle.Send("teleport {who: 'r' to {x: -2}}");
  battle.RunSeconds(2);
  EXPECT_NEAR(FirstObjective(battle).progress, 0.5, 0.02);

  battle.Send("teleport {who: 'b' to {x: 2}}");
  battle.RunSeconds(5);
  EXPECT_TRUE(FirstObjective(battle).contested);
  EXPECT_NEAR(FirstObjective(battle).progress, 0.5, 0.02);

  battle.Send("teleport {who: 'b' to {x: 20}}");
  battle.RunSeconds(2.1);
  EXPECT_THAT(ObjectiveChanges(battle), ElementsAre("r captured"));
  EXPECT_EQ(battle.Events(v1::Event::kObjectiveChanged)[0].objective_changed().owner(), "red");
}

TEST(Objectives, AThingIsDroppedByTheDeadAndReturnedByItsOwner) {
  Battle battle = PlayersWith("objectives: {flag: {kind: carry, at: [20, 0, 0], owner: blue}}");
  for (const char* command : {"teleport {who: 'r' to {x: 20}}", "teleport {who: 'r' to {x: 0}}",
                              "set_health {who: 'r' health: 0}", "teleport {who: 'b' to {x: 1}}"}) {
    battle.Send(command);
    battle.RunSeconds(0.2);
  }
  EXPECT_THAT(ObjectiveChanges(battle), ElementsAre("r taken", "r dropped", "b returned"));
  EXPECT_NEAR(FirstObjective(battle).position.x, 20, 0.01);
}

TEST(Objectives, AThingIsNotDeliveredWhileTheCarriersOwnIsAway) {
  Battle battle = PlayersWith(R"(objectives:
  blues: {kind: carry, at: [20, 0, 0], owner: blue}
  reds: {kind: carry, at: [-20, 0, 0], owner: red, seconds: 2})");
  for (const char* command : {"teleport {who: 'r' to {x: 20}}", "teleport {who: 'b' to {x: -20}}",
                              "teleport {who: 'b' to {z: 30}}", "teleport {who: 'r' to {x: -20}}",
                              "set_health {who: 'b' health: 0}"}) {
    battle.Send(command);
    battle.RunSeconds(0.5);
  }
  EXPECT_THAT(ObjectiveChanges(battle), ElementsAre("r taken", "b taken", "b dropped"));
  battle.RunSeconds(2);
  EXPECT_THAT(ObjectiveChanges(battle),
              ElementsAre("r taken", "b taken", "b dropped", " returned", "r delivered"));
}

TEST(Objectives, UseMustBeHeldForTheWholeTime) {
  Battle battle = PlayersWith("objectives: {site: {kind: use, at: [0, 0, 0], seconds: 3}}");
  battle.Send("teleport {who: 'r' to {x: 1}}");
  const auto hold_use = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      battle.Send("set_input {player: 'r' input {use: true}}");
      battle.Step();
    }
    battle.Send("set_input {player: 'r' input {}}");
    battle.Step();
  };
  hold_use(80);
  hold_use(80);
  EXPECT_THAT(ObjectiveChanges(battle), IsEmpty());
  hold_use(91);
  EXPECT_THAT(ObjectiveChanges(battle), ElementsAre("r used"));
}

TEST(Objectives, BotsPlayEachKindWithNoScript) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{kind: hold, at: [25, 0, 10]}", "captured"},
      {"{kind: use, at: [25, 0, 10], owner: blue}", "used"},
      {"{kind: carry, at: [25, 0, 10], to: [-20, 0, -20]}", "delivered"},
      {"{kind: escort, at: [25, 0, 10], owner: red, subject: vip}", "delivered"},
      {"{kind: destroy, at: [25, 0, 22], owner: blue, subject: radio}", "destroyed"}};
  for (const auto& [objective, change] : cases) {
    Battle battle = Battle::On(GroundWith({{{0, 0, -10}, {1, 3, 30}}}), R"(
props: {radio: {at: [25, 0, 24], size: [1, 1.5, 1], health: 200}}
spawns:
  - {name: red, faction: red, at: [-25, 0, 0], radius: 4, count: 3}
  - {name: vip, faction: red, archetype: villager, at: [-30, 0, 0]}
objectives: {it: )" + objective + "}");
    const auto is_done = [&] {
      const std::vector<std::string> changes = ObjectiveChanges(battle);
      return !changes.empty() && changes.back().ends_with(change);
    };
    EXPECT_TRUE(battle.RunUntil(is_done, 60)) << objective;
  }
}

TEST(Objectives, BotsLeaveOneOfNoWeightAloneUntilACommandWeighsIt) {
  Battle battle = Battle::On(GroundWith({}), R"(
spawns: [{name: a, faction: red, at: [-10, 0, 0]}]
objectives: {hill: {kind: hold, at: [10, 0, 0], seconds: 1, weight: 0}})");
  battle.RunSeconds(10);
  EXPECT_LT(battle["a"].position.x, -9);
  battle.Send("set_objective {name: 'hill' weight: 1}");
  battle.RunSeconds(10);
  EXPECT_THAT(ObjectiveChanges(battle), ElementsAre("a captured"));
}

}  // namespace
}  // namespace enfilade
