// The commander: its orders, its answers to players, its call-outs, and the three properties.
#include <array>
#include <map>
#include <set>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/serial/field_diff.h"
#include "core/mind/faction/influence.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/tick/step.h"
#include "tests/support/battle.h"
#include "tests/support/shuffled_executor.h"

namespace enfilade {
namespace {

constexpr std::array kObjectiveModes = {"domination", "capture_the_flag", "demolition"};

// Five a side round a sealed cell, in which there is an enemy of both whom nobody can perceive.
std::shared_ptr<const Model> FieldOfMode(const std::string& kind) {
  const Mesh field = GroundWith({{{-4, 0, -4}, {4, 4, -3.7}},
                                 {{-4, 0, 3.7}, {4, 4, 4}},
                                 {{-4, 0, -4}, {-3.7, 4, 4}},
                                 {{3.7, 0, -4}, {4, 4, 4}},
                                 {{-15, 0, 8}, {-14, 3, 30}},
                                 {{14, 0, -30}, {15, 3, -8}}});
  return ModelFromYaml(field, "mode: {warm_up: 0, sides: [red, blue], kind: " + kind + R"(}
factions: {red: {hostile_to: [blue]}, blue: {}, green: {hostile_to: [red, blue]}}
objectives:
  a: {kind: hold, at: [-22, 0, 15], modes: [domination]}
  b: {kind: hold, at: [22, 0, -15], modes: [domination]}
  reds: {kind: carry, at: [-22, 0, 15], owner: red, modes: [capture_the_flag]}
  blues: {kind: carry, at: [22, 0, -15], owner: blue, modes: [capture_the_flag]}
  site: {kind: use, at: [22, 0, -15], owner: blue, modes: [demolition]}
spawns:
  - {name: red, faction: red, at: [-40, 0, 0], radius: 4, count: 5}
  - {name: blue, faction: blue, at: [40, 0, 0], radius: 4, count: 5}
  - {name: hidden, faction: green, archetype: dummy, at: [0, 0, 0]})");
}

// Red has the areas "west" and "east" to take, and nobody in its way.
Battle TwoAreasFor(const std::string& commander, int bots) {
  return Battle(ModelFromYaml(GroundWith({}), absl::StrFormat(R"(
mode: {kind: domination, warm_up: 0}
factions: {red: {commander: %s}}
objectives: {west: {kind: hold, at: [-30, 0, 0]}, east: {kind: hold, at: [34, 0, 0]}}
player_spawns: [{faction: red, at: [0, 0, 0], radius: 1}]
spawns: [{name: red, faction: red, at: [-2, 0, 0], radius: 1, count: %d}])",
                                                              commander, bots)));
}

const CommanderOrder& OrderOf(const Battle& battle, const std::string& name) {
  return battle.state().commanders[battle[name].faction].orders.at(battle.SlotOf(name));
}

std::string ObjectiveOf(const Battle& battle, const std::string& name) {
  const int index = OrderOf(battle, name).objective;
  return index == kNoObjective ? "" : battle.state().mode.objectives[index].setup.name;
}

TEST(Commander, SharesOutWhatTheYardsticksCrowdOrIgnore) {
  const auto objectives_of = [](const std::string& commander) {
    Battle battle = TwoAreasFor(commander, 2);
    battle.RunSeconds(1);
    return std::set{ObjectiveOf(battle, "red.1"), ObjectiveOf(battle, "red.2")};
  };
  EXPECT_THAT(objectives_of("standard"), testing::ElementsAre("east", "west"));
  EXPECT_THAT(objectives_of("nearest"), testing::ElementsAre("west"));
  EXPECT_THAT(objectives_of("none"), testing::ElementsAre(""));
}

TEST(Commander, FillsTheGapThatAHumanLeaves) {
  for (const auto& [x, other] : {std::pair(-28, "east"), std::pair(32, "west")}) {
    Battle battle = TwoAreasFor("standard", 1);
    battle.Send("join_player {name: 'p' faction: 'red'}");
    battle.Send(absl::StrFormat("teleport {who: 'p' to {x: %d}}", x));
    battle.RunSeconds(3);
    EXPECT_EQ(ObjectiveOf(battle, "red.1"), other);
  }
}

TEST(Commander, BotsDoAsAPlayerAsksUntilTheyAreDismissed) {
  Battle battle = TwoAreasFor("standard", 2);
  battle.Send("join_player {name: 'p' faction: 'red'}");
  battle.Send("ask {player: 'p' request: 'go_to' to {z: 30}}");
  battle.RunSeconds(12);
  EXPECT_LT(Distance(battle["red.1"].position, Vec3(0, 0, 30)), 7);
  EXPECT_EQ(battle.Events(v1::Event::kCalledOut).at(0).called_out().reason(), "p asked it to");

  battle.Send("teleport {who: 'p' to {z: -20}}");
  battle.Send("ask {player: 'p' request: 'follow'}");
  battle.RunSeconds(16);
  EXPECT_LT(Distance(battle["red.2"].position, battle["p"].position), 10);
  EXPECT_EQ(battle.Count(v1::Event::kObjectiveChanged), 0);

  battle.Send("ask {player: 'p' request: 'dismiss'}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kObjectiveChanged) > 0; }, 25));
}

TEST(Commander, CallOutsHaveReasonsAndDoNotRepeatThemselves) {
  Battle battle(FieldOfMode("domination"));
  battle.RunSeconds(60);
  std::set<std::string> kinds;
  std::map<std::string, uint64_t> last_said;
  for (const v1::Event& event : battle.Events(v1::Event::kCalledOut)) {
    const v1::CalledOut& call = event.called_out();
    kinds.insert(call.call());
    EXPECT_NE(call.reason(), "");
    if (call.range() > 0) continue;
    const std::string words = event.actor().substr(0, 3) + call.call() + call.objective();
    if (last_said.contains(words)) {
      EXPECT_GE(event.tick() - last_said[words], 300) << words;
    }
    last_said[words] = event.tick();
  }
  EXPECT_THAT(kinds, testing::IsSupersetOf({"attacking", "contact", "objective_lost"}));
}

TEST(Commander, ExplainGivesEachJobsValueAndEachOrdersReason) {
  SerialExecutor executor;
  Match match(FieldOfMode("domination"), 1);
  for (int tick = 0; tick < 60; ++tick) match.Step({}, executor);
  const uint64_t hash = match.Hash();
  const v1::CommanderExplanation why = match.Explain("red", executor).value().commander();
  EXPECT_EQ(match.Hash(), hash);
  ASSERT_EQ(why.jobs_size(), 2);
  EXPECT_EQ(why.jobs(0).objective(), "a");
  EXPECT_EQ(why.jobs(0).reason(), "nobody has it");
  EXPECT_GT(why.jobs(0).value(), why.jobs(1).value());
  EXPECT_EQ(why.jobs(0).soldiers() + why.jobs(1).soldiers(), 5);
  ASSERT_EQ(why.orders_size(), 5);
  EXPECT_THAT(why.orders(0).reason(), testing::HasSubstr("can go against about"));
  EXPECT_EQ(match.Explain("red.1", executor).value().order().reason(), why.orders(0).reason());
}

TEST(Honesty, ACommanderLearnsNothingOfAnUnperceivedEnemy) {
  for (const char* kind : kObjectiveModes) {
    const auto model = FieldOfMode(kind);
    Battle control(model);
    Battle meddled(model);
    Random dice(1, 0, 0, "meddling");
    for (int tick = 0; tick < 1200; ++tick) {
      const Vec2 place = dice.InDisc(3.2F);
      meddled.Send(absl::StrFormat("teleport {who: 'hidden' to {x: %f z: %f}}", place.x, place.y));
      control.Step();
      meddled.Step();
      ASSERT_EQ(FirstDifference(control.state().commanders, meddled.state().commanders),
                std::nullopt)
          << kind << " at " << tick;
    }
    EXPECT_GT(control.Count(v1::Event::kShot), 0) << kind;
  }
}

TEST(Honesty, ASideHearsThatItsFlagIsTakenAndNotWhereItGoes) {
  const auto steal_to = [](int z) {
    Battle battle = Battle::On(GroundWith({{{0, 0, -45}, {1, 4, 50}}}), R"(
objectives: {flag: {kind: carry, at: [10, 0, 40], owner: red, to: [45, 0, 45]}}
spawns: [{name: red, faction: red, at: [-30, 0, 30], radius: 3, count: 3}]
player_spawns: [{faction: blue, at: [10, 0, 40], radius: 0}])");
    battle.Send("join_player {name: 'thief' faction: 'blue'}");
    battle.RunSeconds(0.5);
    battle.Send(absl::StrFormat("teleport {who: 'thief' to {x: 30 z: %d}}", z));
    return battle;
  };
  Battle north = steal_to(10);
  Battle south = steal_to(30);
  const FactionId red = north["red.1"].faction;
  for (int tick = 0; tick < 300; ++tick) {
    north.Step();
    south.Step();
    ASSERT_EQ(FirstDifference(north.state().commanders[red], south.state().commanders[red]),
              std::nullopt);
    ASSERT_EQ(FirstDifference(north.state().factions[red], south.state().factions[red]),
              std::nullopt);
  }
  EXPECT_EQ(north.state().factions[red].objectives[0].status.whereabouts, Whereabouts::kCarried);
}

TEST(Determinism, AModeIsTheSameShuffledAndReloadedAtEveryTick) {
  for (const char* kind : kObjectiveModes) {
    const auto model = FieldOfMode(kind);
    SerialExecutor serial;
    ShuffledExecutor shuffled(3);
    Match unbroken(model, 1);
    State reloaded = unbroken.state();
    for (Tick tick = 0; tick < 900; ++tick) {
      std::vector<v1::Command> commands;
      if (tick == 750) commands.push_back(ParseCommand("new_round {change_ends: true}"));
      unbroken.Step(commands, serial);
      reloaded = LoadState(SaveState(reloaded)).value();
      Scratch fresh;
      Step(*model, reloaded, commands, fresh, shuffled);
      ASSERT_EQ(HashState(reloaded), HashState(unbroken.state()))
          << kind << ", " << *DiffStates(reloaded, unbroken.state());
    }
    EXPECT_EQ(reloaded.mode.round, 2) << kind;
  }
}

TEST(Commander, TakesASightOfAnEnemyOverAnEarlierDeathButNotASound) {
  const Battle battle = TwoAreasFor("standard", 2);
  Beliefs mourner;
  mourner.ForgetAsDead(1, 10);
  const auto is_dead_if_seen_at = [&](Tick seen_tick) {
    Beliefs witness;
    witness.contacts.push_back({.track = 1, .tick = 20, .seen_tick = seen_tick});
    const StrategicGraph graph;
    const FactionMind known;
    CommanderView view{battle.model().rules, *battle.model().level, graph, known};
    view.members = {{.beliefs = &mourner}, {.beliefs = &witness}, {.beliefs = &mourner}};
    std::vector<EnemySighting> sightings;
    GatherSightings(view, sightings);
    return sightings.at(0).dead;
  };
  EXPECT_TRUE(is_dead_if_seen_at(5));
  EXPECT_FALSE(is_dead_if_seen_at(15));
}

}  // namespace
}  // namespace enfilade
