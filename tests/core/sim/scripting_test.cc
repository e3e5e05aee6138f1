#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/status.h"
#include "core/sim/commands/commands.h"
#include "core/sim/views/explain.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Scripting, APlayerWhoHasLeftIsNoError) {
  Battle battle = Battle::Scripted("player_spawns: [{faction: blue, at: [3, 0, 0]}]", R"(
function on.player_joined(who)
  print(is_player(who), is_stand_in(who), faction_of(who), health(who), alive(who), position(who).x)
  give_ammunition(who, 10)
  teleport(who, { 0, 0, 0 })
  after(1, "later", { who = who })
end
function timer.later(data)
  set_health(data.who, 5)
  print(is_player(data.who))
  health("nobody")
end)");
  battle.Step();
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Step();
  battle.Send("remove {who: 'p'}");
  battle.RunSeconds(2);
  EXPECT_THAT(battle.Printed(), ElementsAre(testing::StartsWith("true false blue 0 0 3"), "false"));
  EXPECT_THAT(battle.ScriptErrors(), ElementsAre(HasSubstr("nobody called 'nobody'")));
}

TEST(Scripting, HandlersGetTheirEventsWithTheirArguments) {
  Battle battle = Battle::Scripted(R"(
triggers: {box: {at: [0, 0, 5], size: [2, 2, 2], usable: true}}
player_spawns: [{faction: blue, at: [0, 0, 0]}]
spawns: [{name: pair, faction: red, archetype: dummy, at: [20, 0, 0], count: 2}])",
                                   R"(
for _, kind in ipairs({'player_joined', 'player_left', 'trigger_entered', 'trigger_left', 'used', 'killed', 'group_wiped_out', 'arrived'}) do
  on[kind] = function(...) print(kind, ...) end
end
function on.signal(name, data, sender) print(name, data.n, sender == '') end)");
  for (const char* command :
       {"join_player {name: 'p' faction: 'blue'}", "teleport {who: 'p' to {z: 5}}",
        "set_input {player: 'p' input {use: true}}", "teleport {who: 'p' to {z: 6.5}}",
        "remove {who: 'p'}", "move_to {who: 'pair.1' to {x: 20 z: 2}}",
        "set_health {who: 'pair.1' health: 0}", "set_health {who: 'pair.2' health: 0}",
        "signal {name: 'solved' data {fields {key: 'n' value {number_value: 3}}}}"}) {
    battle.Send(command);
    battle.RunSeconds(1);
  }
  EXPECT_THAT(battle.Printed(), ElementsAre("player_joined p", "trigger_entered p box",
                                            "used p box", "trigger_left p box", "player_left p",
                                            "arrived pair.1", "killed pair.1  ", "killed pair.2  ",
                                            "group_wiped_out pair", "solved 3 true"));
}

TEST(Scripting, TimersRunInOrderRepeatAndCancel) {
  Battle battle = Battle::Scripted("", R"(
function on.start() every(1, 'beat') after(2.5, 'stop', {why = 'enough'}) end
function timer.beat() print(time()) end
function timer.stop(data) cancel('beat') print(data.why) end)");
  battle.RunSeconds(5);
  EXPECT_THAT(battle.Printed(), ElementsAre("1", "2", "enough"));
}

TEST(Scripting, QueriesAnswerFromTheMatch) {
  Battle battle(ScriptedModel(GroundWith({{{-5, 0, 9}, {5, 3, 10}}}), R"(
zones: {yard: {at: [0, 0, 0], radius: 3}}
places: {behind: [0, 0, 14]}
blockers: {gate: {at: [30, 0, 30], size: [1, 1, 1], enabled: false}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], combat_behavior: standing, respawn_seconds: 1, lives: 2}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, 6], invulnerable: true}
  - {name: late, faction: blue, at: [0, 0, 30], count: 3, active: false})",
                              R"(
function on.start() after(2, 'ask') end
function timer.ask()
  print(alive('a'), alive('late'), #players(), members('b')[1], health('b'), lives('a'), lives('b'))
  print(faction_of('a'), group_of('a'), target_of('a'), target_of('b'), sees('a', 'b'), is_player('a'), is_downed('a'))
  print(position('b').z, distance('b', 'behind'), path_length('b', 'behind') > 12, line_of_sight('a', 'behind'))
  print(table.concat(in_zone('yard')), #in_zone('yard', 'b'), is_standing('gate'), skill_of('b'))
end)")
                    .value());
  battle.RunSeconds(2.1);
  EXPECT_THAT(battle.ScriptErrors(), IsEmpty());
  EXPECT_THAT(battle.Printed(), ElementsAre("1 0 0 b 100 2 nil", "red a b nil true false false",
                                            "6 8 true false", "a 0 false none"));
}

TEST(Scripting, TheMatchWaitsForItsPlayers) {
  Battle battle = Battle::Scripted(
      R"(
start_when_players: 2
player_spawns: [{faction: blue, at: [0, 0, 8], facing: 180}]
spawns: [{name: a, faction: red, at: [0, 0, 0]}])",
      "function on.start() print('start') end function on.player_joined(who) print(who) end");
  battle.Send("join_player {name: 'first' faction: 'blue'}");
  battle.Step();
  battle.FireAt("first", {0, 1, 0});
  battle.RunSeconds(3);
  EXPECT_EQ(battle.Count(v1::Event::kShot), 0);
  EXPECT_EQ(ViewMatch(battle.model(), battle.state()).players_awaited, 1);
  battle.Send("join_player {name: 'second' faction: 'blue'}");
  battle.RunSeconds(1);
  EXPECT_THAT(battle.Printed(), ElementsAre("start", "first", "second"));
  EXPECT_GT(battle.Count(v1::Event::kShot), 0);
}

TEST(Scripting, AScriptCanAnswerTheLastDeathBeforeTheMatchEnds) {
  const auto model = ScriptedModel(GroundWith({}), R"(
spawns:
  - {name: a, faction: red, archetype: dummy, at: [0, 0, 0]}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, 9]})",
                                   "function on.group_wiped_out() if not state.again then "
                                   "activate('b') end state.again = true end")
                         .value();
  Battle battle(model);
  battle.Send("patch {sets: 'end_when=last_side'}");
  battle.Step();
  for (const bool ended : {false, true}) {
    battle.Send("set_health {who: 'b' health: 0}");
    battle.RunSeconds(1);
    EXPECT_EQ(battle.state().outcome.ended, ended);
  }
}

TEST(Sequences, StepsRunInOrder) {
  Battle battle = Battle::Scripted(R"(
lines: {hello: {text: Hello there, duration: 1}}
places: {gate: [0, 0, 9]}
action_packs: {wave: {}}
spawns: [{name: a, faction: red, at: [0, 0, 0]}])",
                                   R"(
function on.start()
  sequence('a', {{say = 'hello'}, {move_to = 'gate'}, {face = {9, 0, 9}}, {play = 'wave'}, {signal = 'there'}, {wait_until = 'told'}, {wait = 1}}, {name = 'tour'})
end
function on.signal(name) state.told = name == 'go' end
function condition.told() return state.told end)");
  battle.RunSeconds(0.9);
  EXPECT_EQ(battle.Events(v1::Event::kSaid, "a").at(0).said().text(), "Hello there");
  EXPECT_EQ(battle["a"].position.z, 0);
  ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].action == Action::kPlay; }, 4));
  EXPECT_NEAR(battle["a"].position.z, 9, 0.5);
  EXPECT_NEAR(battle["a"].facing_degrees, 90, 5);
  battle.RunSeconds(10);
  EXPECT_EQ(battle.Events(v1::Event::kSignal).at(0).signal().sender(), "a");
  SerialExecutor executor;
  EXPECT_EQ(Explain(battle.model(), battle.state(), "a", executor)->sequence(),
            "tour: step 6 of 7, waiting until told");
  battle.Send("signal {name: 'go'}");
  battle.RunSeconds(1.2);
  EXPECT_EQ(battle.Events(v1::Event::kSequenceEnded).at(0).sequence_ended().how(), "finished");
}

TEST(Sequences, EachWayOfEndingIsNamed) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"{{wait = 99}}, {break_when = 'late'}", "set_health {who: 'a' health: 50}", "late"},
      {"{{wait = 99}}", "set_health {who: 'a' health: 0}", "died"},
      {"{{wait = 99}}", "release {who: 'a'}", "stopped"},
      {"{{wait = 99}}", "move_to {who: 'a' to {x: 1}}", "stopped"},
      {"{{wait_until = 'broken'}}", "start_match {}", "failed"},
      {"{{move_to = {20, 3, 20}}}", "start_match {}", "failed"},
      {"{{wait = 99}}, {break_on = 'identified'}",
       "spawn {name: 'b' faction: 'blue' archetype: 'dummy' at {z: 5}}", "identified"},
      {"{{wait = 99}}, {break_on = 'disturbed'}",
       "spawn {name: 'b' faction: 'blue' archetype: 'dummy' at {x: 5 z: 3}}", "disturbed"},
      {"{{wait = 99}}, {break_on = 'shot_at'}",
       "spawn {name: 'b' faction: 'blue' archetype: 'charger' at {z: -5}}", "shot_at"}};
  for (const auto& [arguments, command, how] : cases) {
    Battle battle(ScriptedModel(GroundWith({{{17, 0, 17}, {23, 3, 23}}}),
                                "spawns: [{name: a, faction: red, at: [0, 0, 0]}]",
                                "function condition.late() return time() > 2 end function "
                                "condition.broken() error('no') end "
                                "function on.start() sequence('a', " +
                                    arguments + ") end")
                      .value());
    battle.Step();
    battle.Send(command);
    battle.RunSeconds(3);
    ASSERT_EQ(battle.Count(v1::Event::kSequenceEnded), 1) << arguments;
    EXPECT_EQ(battle.Events(v1::Event::kSequenceEnded).at(0).sequence_ended().how(), how);
  }
}

TEST(Lives, RunOutAndAnActivationGivesNewOnes) {
  Battle battle = Battle::OnFlatGround(R"(
player_spawns: [{faction: blue, at: [50, 0, 50], lives: 2, respawn_seconds: 0.5}]
spawns: [{name: wave, faction: red, at: [0, 0, 0], count: 4, squad_size: 2, active: false}])");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  for (const bool lives_on : {true, false}) {
    battle.Send("set_health {who: 'p' health: 0}");
    battle.RunSeconds(1);
    EXPECT_EQ(battle["p"].alive, lives_on);
  }
  EXPECT_THAT(MessageOf(CheckCommand(battle.model(), battle.state(),
                                     ParseCommand("take_over {who: 'wave'}"))),
              HasSubstr("inactive"));
  EXPECT_THAT(MessageOf(CheckCommand(battle.model(), battle.state(),
                                     ParseCommand("join_player {name: 'wave.2' faction: 'blue'}"))),
              HasSubstr("taken"));
  for (const char* command : {"activate {spawn: 'wave'}", "set_health {who: 'wave' health: 0}",
                              "activate {spawn: 'wave'}"})
    battle.Send(command);
  battle.Step();
  EXPECT_EQ(battle.state().scores[battle["wave.4"].faction].alive, 4);
  EXPECT_EQ(battle.state().squads.size(), 2);
}

TEST(StandIns, AreShotAtAsPlayersAre) {
  Battle battle = Battle::OnFlatGround(R"(
player_spawns: [{faction: blue, at: [0, 0, 6], stand_in: dummy}]
spawns: [{name: a, faction: red, at: [0, 0, 0]}])");
  battle.Send(StandInCommands(battle.model()).at(0).DebugString());
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kDamaged) > 0; }, 5));
  EXPECT_EQ(battle.Events(v1::Event::kDamaged, "player-1").at(0).damaged().amount(), 5);
}

}  // namespace
}  // namespace enfilade
