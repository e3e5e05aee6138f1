#include <optional>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/serial/field_diff.h"
#include "core/base/system/thread_pool.h"
#include "core/sim/tick/step.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// A wall across the whole field at x = 0, with doorways at z = 0 and z = 20.
Mesh WallWithTwoDoorways() {
  return GroundWith({{{-0.2, 0, -50}, {0.2, 3, -1}},
                     {{-0.2, 0, 1}, {0.2, 3, 19}},
                     {{-0.2, 0, 21}, {0.2, 3, 50}}});
}

Battle WithTwoDoors(const std::string& yaml) {
  return Battle::On(WallWithTwoDoorways(), R"(
blockers:
  near: {at: [0, 0, 0], size: [2, 3, 0.2], facing: 90, enabled: false, other_places: [{at: [0, 0, 20]}]}
  far: {extends: near, at: [0, 0, 20]}
)" + yaml);
}

constexpr const char* kDoorRunner =
    "spawns: [{name: a, faction: red, at: [-15, 0, 0], advance_to: [15, 0, 0]}]";

float WhereItCrossesTheWall(Battle& battle) {
  EXPECT_TRUE(battle.RunUntil([&] { return battle["a"].position.x > 0; }, 30));
  return battle["a"].position.z;
}

TEST(Blockers, ADoorThatClosesOnARouteCausesAReroute) {
  Battle open = WithTwoDoors(kDoorRunner);
  EXPECT_NEAR(WhereItCrossesTheWall(open), 0, 1);

  Battle battle = WithTwoDoors(kDoorRunner);
  battle.RunSeconds(1);
  battle.Send("set_blocker {name: 'near' enabled: true}");
  EXPECT_NEAR(WhereItCrossesTheWall(battle), 20, 1);
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 1; }, 20));
  EXPECT_EQ(battle.Count(v1::Event::kBlocked), 0);
}

TEST(Blockers, OneThatMovesOpensItsOldPlaceAndShutsTheNew) {
  Battle battle = WithTwoDoors(kDoorRunner);
  battle.Send("set_blocker {name: 'near' enabled: true}");
  battle.RunSeconds(1);
  battle.Send("set_blocker {name: 'near' place: 1}");
  EXPECT_NEAR(WhereItCrossesTheWall(battle), 0, 1);
  const NavOverlay& overlay = battle.state().world.overlay;
  EXPECT_TRUE(overlay.Hides({-5, 1, 20}, {5, 1, 20}));
  EXPECT_FALSE(overlay.Hides({-5, 1, 0}, {5, 1, 0}));
}

TEST(Blockers, WithNoWayLeftASoldierSaysSoAndDoesNotSpin) {
  Battle battle = WithTwoDoors(kDoorRunner);
  battle.Send("set_blocker {name: 'near' enabled: true}");
  battle.Send("set_blocker {name: 'far' enabled: true}");
  battle.RunSeconds(40);
  EXPECT_LT(battle["a"].position.x, 0);
  EXPECT_EQ(battle.Count(v1::Event::kArrived), 0);
  ASSERT_THAT(battle.Events(v1::Event::kBlocked, "a"), testing::SizeIs(testing::Ge(1)));
  EXPECT_LE(battle.Count(v1::Event::kBlocked), 4);
  EXPECT_EQ(battle.Events(v1::Event::kBlocked)[0].blocked().goal().x(), 15);
}

TEST(Blockers, ADoorThatClosesOnABodyPushesItOutOnItsOwnSide) {
  Battle battle = WithTwoDoors("player_spawns: [{faction: red, at: [-0.1, 0, 0], radius: 0}]");
  battle.Send("join_player {name: 'p' faction: 'red'}");
  battle.Step();
  battle.Send("set_blocker {name: 'near' enabled: true}");
  battle.Send("set_input {player: 'p' input {move_x: 1}}");
  battle.RunSeconds(2);
  EXPECT_NEAR(battle["p"].position.x, -0.5, 0.02);
  battle.Send("set_input {player: 'p' input {move_x: -1}}");
  battle.RunSeconds(1);
  EXPECT_LT(battle["p"].position.x, -2);
}

TEST(Blockers, TheyStopSightAndBulletsOnlyIfToldTo) {
  const auto face_off = [](const std::string& fields) {
    Battle battle = Battle::On(GroundWith({}), R"(
blockers: {screen: {at: [0, 0, 5], size: [8, 3, 0.2], )" +
                                                   fields + R"(}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], combat_behavior: standing}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, 10]})");
    battle.RunSeconds(5);
    return battle;
  };
  EXPECT_EQ(face_off("stops_sight: true").Count(v1::Event::kIdentified, "a"), 0);
  const Battle glass = face_off("stops_sight: false");
  EXPECT_GT(glass.Count(v1::Event::kShot), 0);
  EXPECT_EQ(glass.Count(v1::Event::kDamaged), 0);
  EXPECT_GT(face_off("stops_sight: false, stops_bullets: false").Count(v1::Event::kDamaged), 0);
}

TEST(Blockers, TheShutGroundIsJustTheBoxAndTheAgentsRadius) {
  const Battle battle = Battle::On(GroundWith({}), R"(
props:
  a: {at: [1, 0, 0], size: [2, 1, 3], facing: 30}
  b: {at: [2, 0, 1], size: [3, 1, 1], facing: 77, enabled: false}
  overhead: {at: [9, 2.5, 9], size: [3, 1, 1]})");
  const Navmesh& navmesh = battle.model().level->navmesh();
  float area = 0;
  for (const PolyId poly : battle.state().world.overlay.shut) area += navmesh.AreaOf(poly);
  EXPECT_NEAR(area, 2.8 * 3.8, 0.1);
  EXPECT_FALSE(navmesh.Walk(*navmesh.Nearest({-9, 0, 0.3}, 1), {20, 0}, {}).blocked);
}

TEST(Blockers, ABadCommandNamesItsFault) {
  Battle battle = WithTwoDoors("");
  battle.Send("set_blocker {name: 'neer' enabled: true}");
  battle.Send("set_blocker {name: 'near' place: 2}");
  battle.Step();
  const auto events = battle.Events(v1::Event::kCommandRejected);
  ASSERT_EQ(events.size(), 2);
  EXPECT_THAT(events[0].command_rejected().reason(), testing::HasSubstr("'near'"));
  EXPECT_THAT(events[1].command_rejected().reason(), testing::HasSubstr("other_places"));
}

TEST(Props, TheAiDoesItsObjectShotDamageAndThenShootsThrough) {
  Battle battle = Battle::On(GroundWith({}), R"(
props: {pane: {at: [0, 0, 5], size: [8, 3, 0.1], stops_sight: false, health: 300}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], combat_behavior: standing}
  - {name: b, faction: blue, archetype: dummy, at: [0, 0, 10]})");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kDamaged) > 0; }, 10));
  ASSERT_EQ(battle.Count(v1::Event::kPropDamaged, "a"), 3);
  EXPECT_EQ(battle.Events(v1::Event::kPropDamaged)[0].prop_damaged().amount(), 120);
  EXPECT_EQ(battle.Count(v1::Event::kPropBroken, "a"), 1);
}

TEST(Props, APlayerBreaksOneByTheTableAndWalksOn) {
  Battle battle = Battle::On(GroundWith({}), R"(
props: {crate: {at: [0, 0, 2], size: [2, 2, 1], health: 50, damage_receiver_class: medium-class}}
player_spawns: [{faction: red, at: [0, 0, 0], radius: 0}])");
  battle.Send("join_player {name: 'p' faction: 'red'}");
  battle.Send("set_input {player: 'p' input {move_z: 1}}");
  battle.RunSeconds(1);
  EXPECT_NEAR(battle["p"].position.z, 1.1, 0.02);
  battle.Send("set_input {player: 'p' input {move_z: 1 fire: true}}");
  battle.RunSeconds(2);
  EXPECT_EQ(battle.Count(v1::Event::kPropDamaged, "p"), 5);
  EXPECT_GT(battle["p"].position.z, 4);
  battle.Send("set_blocker {name: 'crate' enabled: true}");
  battle.Step();
  EXPECT_EQ(battle.state().world.blockers[0].health, 50);
}

TEST(Honesty, ADoorThatNobodyHasPerceivedChangesNoMind) {
  const auto begin = [] {
    return Battle::On(GroundWith({{{-0.2, 0, -50}, {0.2, 3, -1}},
                                  {{-0.2, 0, 1}, {0.2, 3, 40}},
                                  {{-5, 0, -10}, {-4, 3, 10}}}),
                      "blockers: {door: {at: [0, 0, 0], size: [0.2, 3, 2], enabled: false}}\n" +
                          std::string(kDoorRunner));
  };
  Battle control = begin();
  Battle meddled = begin();
  meddled.Send("set_blocker {name: 'door' enabled: true}");
  while (control["a"].position.x < -5 && control.seconds() < 20) {
    ASSERT_EQ(FirstDifference(control.MindOf("a"), meddled.MindOf("a")), std::nullopt);
    control.Step();
    meddled.Step();
  }
  EXPECT_GT(control.seconds(), 2);
  EXPECT_GT(WhereItCrossesTheWall(meddled), 40);
  EXPECT_TRUE(meddled.state().factions[0].overlay.standing.empty());  // Blue saw nothing.
}

TEST(Determinism, BlockersAndPropsSurviveThreadsAndReloading) {
  const auto model = ModelFromYaml(WallWithTwoDoorways(), R"(
factions: {red: {hostile_to: [blue]}, blue: {}}
blockers: {door: {at: [0, 0, 20], size: [0.2, 3, 2]}}
props: {pane: {at: [0, 0, 0], size: [0.1, 3, 2], stops_sight: false}}
spawns:
  - {faction: red, at: [-12, 0, 5], radius: 9, count: 40, advance_to: [12, 0, 0], respawn_seconds: 1}
  - {faction: blue, at: [12, 0, 5], radius: 9, count: 40, advance_to: [-12, 0, 0], respawn_seconds: 1})");
  SerialExecutor serial;
  ThreadPool pool(3);
  Match unbroken(model, 1);
  State reloaded = unbroken.state();
  for (int tick = 0; tick < 400; ++tick) {
    const std::vector commands = {
        ParseCommand(absl::StrFormat("set_blocker {name: 'door' enabled: %d}", tick / 50 % 2))};
    unbroken.Step(commands, serial);
    reloaded = LoadState(SaveState(reloaded)).value();
    Scratch fresh;
    Step(*model, reloaded, commands, fresh, pool);
    ASSERT_EQ(DiffStates(reloaded, unbroken.state()), std::nullopt);
  }
  EXPECT_FALSE(reloaded.world.blockers[1].enabled);
}

}  // namespace
}  // namespace enfilade
