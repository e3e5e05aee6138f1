#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "content/levels/builder.h"
#include "core/base/serial/field_diff.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// Two rooms on either side of x = 0. The door `inner` is between them, at z = 3. The west room is
// open to the field; so is the east one if there is a way round.
Battle InTwoRooms(const std::string& door, const std::string& yaml, bool way_round = false,
                  uint32_t seed = 1) {
  LevelBuilder level;
  level.Floor({-30, 30, -30, 30});
  level.House({-8, 8, -5, 5}, {.east = way_round ? std::vector{Door(0)} : std::vector<WallGap>(),
                               .west = {Door(0)}});
  level.Wall({-0.1F, 0.1F, -4.7F, 4.7F}, 0, 3.2F, {Door(3, 1.2F)});
  return Battle::On(
      level.Take(),
      absl::StrFormat("doors: {inner: {at: [0, 0, 3], size: [1.2, 2.4, 0.1], facing: 90, %s}}\n%s",
                      door, yaml),
      seed);
}

constexpr const char* kRoomCrosser =
    "spawns: [{name: a, faction: red, at: [-5, 0, 0], advance_to: [4, 0, 0]}]";

bool ArrivesInTime(Battle& battle, double seconds) {
  return battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) > 0; }, seconds);
}

TEST(Doors, APlayerOpensAndShutsOneWithEachPressOfUse) {
  Battle battle = InTwoRooms("", "player_spawns: [{faction: red, at: [-1, 0, 3], radius: 0}]");
  battle.Send("join_player {name: 'p' faction: 'red'}");
  const auto hold = [&](const std::string& input) {
    battle.Send("set_input {player: 'p' input {" + input + "}}");
    battle.RunSeconds(1);
    return battle.Count(v1::Event::kDoorChanged, "p");
  };
  EXPECT_EQ(hold("facing: 270"), 0);
  EXPECT_EQ(hold("facing: 270 use: true"), 0);
  EXPECT_EQ(hold("facing: 90 move_x: 1"), 0);
  EXPECT_LT(battle["p"].position.x, 0);
  EXPECT_EQ(hold("facing: 90 use: true"), 1);
  EXPECT_EQ(hold("facing: 90"), 1);
  EXPECT_EQ(hold("facing: 90 use: true"), 2);
  const auto events = battle.Events(v1::Event::kDoorChanged);
  EXPECT_EQ(events.at(0).door_changed().door(), "inner");
  EXPECT_TRUE(events.at(0).door_changed().open());
  EXPECT_FALSE(events.at(1).door_changed().open());
}

TEST(Doors, ASoldierOpensOneOnItsRoute) {
  Battle battle = InTwoRooms("", kRoomCrosser, true);
  EXPECT_TRUE(ArrivesInTime(battle, 10));
  EXPECT_EQ(battle.Count(v1::Event::kDoorChanged, "a"), 1);
}

TEST(Doors, ALockedOneStaysShutUntilACommandUnlocksIt) {
  Battle battle = InTwoRooms("locked: true", kRoomCrosser);
  EXPECT_FALSE(ArrivesInTime(battle, 15));
  EXPECT_EQ(battle.Count(v1::Event::kDoorChanged), 0);
  battle.Send("set_door {name: 'inner' locked: false}");
  battle.Send("advance_to {who: 'a' to {x: 4}}");
  EXPECT_TRUE(ArrivesInTime(battle, 20));
}

TEST(Doors, ALockedOneIsBrokenOnlyIfNoOtherWayIsNearlyAsGood) {
  Battle battle = InTwoRooms("locked: true, health: 300", kRoomCrosser);
  EXPECT_TRUE(ArrivesInTime(battle, 40));
  ASSERT_EQ(battle.Count(v1::Event::kDoorChanged, "a"), 1);
  EXPECT_TRUE(battle.Events(v1::Event::kDoorChanged)[0].door_changed().broken());

  Battle round = InTwoRooms("locked: true, health: 3000", kRoomCrosser, true);
  EXPECT_TRUE(ArrivesInTime(round, 40));
  EXPECT_EQ(round.Count(v1::Event::kDoorChanged), 0);
}

TEST(Doors, ACommandNamesTheDoorThatItDoesNotKnow) {
  Battle battle = InTwoRooms("", "");
  battle.Send("set_door {name: 'iner' open: true}");
  battle.Step();
  ASSERT_EQ(battle.Count(v1::Event::kCommandRejected), 1);
  EXPECT_THAT(battle.Events(v1::Event::kCommandRejected)[0].DebugString(),
              testing::HasSubstr("inner"));
}

TEST(Doors, AGuardWhoFindsOneChangedIsAlerted) {
  const auto skill_after = [](const std::string& command) {
    Battle battle = InTwoRooms("sound_radius: 0", R"(
spawns: [{name: a, faction: red, at: [-5, 0, 3], facing: 90, skill_params: {idle: {look_angle: 0}}}])");
    battle.RunSeconds(1);
    battle.Send(command);
    battle.RunSeconds(3);
    return battle.SkillOf("a");
  };
  EXPECT_EQ(skill_after("set_door {name: 'inner' locked: true}"), "idle");
  EXPECT_NE(skill_after("set_door {name: 'inner' open: true}"), "idle");
}

TEST(Doors, AShotNextDoorIsHeardFromTheDoorwayAndMoreFaintlyWithItShut) {
  const auto is_heard = [](const std::string& door, int radius) {
    Battle battle = InTwoRooms(door, R"(
spawns: [{name: a, faction: red, archetype: dummy, at: [-4, 0, -3], facing: 270}])");
    battle.Send(absl::StrFormat(
        "set_puppet {name: 'p' faction: 'blue' noise_radius: %d at {x: 4 z: -3}}", radius));
    return battle.RunUntil([&] { return battle.MindOf("a").beliefs.Disturbance(0) != nullptr; }, 2);
  };
  EXPECT_FALSE(is_heard("open: true", 12));  // It is 8 m through the wall, and 14 m round.
  EXPECT_TRUE(is_heard("open: true", 20));
  EXPECT_FALSE(is_heard("open: false", 20));
  EXPECT_TRUE(is_heard("open: false", 30));
}

TEST(Doors, OneWhoHearsAShotNextDoorGoesRoundToIt) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = InTwoRooms("", R"(
archetypes: {player: {invulnerable: true}}
spawns: [{name: a, faction: red, at: [-4, 0, -3]}]
player_spawns: [{faction: blue, at: [4, 0, -3], radius: 0}])",
                               false, seed);
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    battle.Step();
    battle.FireAt("p", {8, 1, -3});
    battle.RunSeconds(0.5);
    battle.Send("set_input {player: 'p' input {}}");
    EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "p"; }, 40)) << seed;
    EXPECT_EQ(battle.Count(v1::Event::kDoorChanged, "a"), 1);
  }
}

void ExpectTheSameMind(Battle& one, Battle& other, double seconds) {
  const Slot slot = one.SlotOf("a");
  for (const double end = one.seconds() + seconds; one.seconds() < end;) {
    one.Step();
    other.Step();
    ASSERT_EQ(FirstDifference(one.state().minds[slot], other.state().minds[slot]), std::nullopt);
    ASSERT_EQ(FirstDifference(one.state().intents[slot], other.state().intents[slot]),
              std::nullopt);
  }
}

TEST(Honesty, ADoorThatIsOpenedOrLockedUnperceivedChangesNoMindUntilItIsMet) {
  for (const char* change : {"open: true", "locked: true"}) {
    const auto begin = [] {
      return InTwoRooms("", "spawns: [{name: a, faction: red, at: [25, 0, -25]}]");
    };
    Battle control = begin();
    Battle meddled = begin();
    meddled.Send(absl::StrFormat("set_door {name: 'inner' %s}", change));
    for (Battle* battle : {&control, &meddled}) battle->Send("advance_to {who: 'a' to {x: 4}}");
    ExpectTheSameMind(control, meddled, 6);
    EXPECT_TRUE(ArrivesInTime(control, 40));
    meddled.RunSeconds(40);
    EXPECT_EQ(meddled.Count(v1::Event::kDoorChanged, "a"), 0);
  }
}

TEST(Honesty, ASoundThatWallsAndDoorsMuffleAwayChangesNoMind) {
  const auto begin = [](const char* door, int noise_radius) {
    Battle battle = InTwoRooms(door, "spawns: [{name: a, faction: red, at: [-4, 0, -3]}]");
    battle.Send(absl::StrFormat(
        "set_puppet {name: 'p' faction: 'blue' noise_radius: %d at {x: 4 z: -3}}", noise_radius));
    return battle;
  };
  Battle silent = begin("open: false", 0);
  Battle muffled = begin("open: false", 20);
  ExpectTheSameMind(silent, muffled, 5);
  EXPECT_EQ(muffled.SkillOf("a"), "idle");

  Battle heard = begin("open: true", 20);
  heard.RunSeconds(2);
  EXPECT_NE(heard.SkillOf("a"), "idle");
}

}  // namespace
}  // namespace enfilade
