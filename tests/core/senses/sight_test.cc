#include "core/senses/sight.h"

#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// The watcher has no skills, so it keeps still, and sees with the ambient cones.
Battle Watching(Vec3 dummy, const std::string& more_spawns = "", int hertz = 30) {
  return Battle::OnFlatGround(absl::StrFormat(R"(
tick_rate: %d
spawns:
  - {name: eye, faction: red, skills: [], at: [0, 0, 0]}
  - {name: d, faction: blue, archetype: dummy, at: [%f, 0, %f]}
%s)",
                                              hertz, dummy.x, dummy.z, more_spawns));
}

double SecondsToIdentify(Battle& battle, const std::string& name = "d") {
  const double began = battle.seconds();
  battle.RunSeconds(6);
  for (const v1::Event& event : battle.Events(v1::Event::kIdentified, "eye")) {
    if (event.identified().contact() == name) return battle.SecondsAt(event.tick()) - began;
  }
  return kInfinity;
}

TEST(Sight, TheTimeNeededGrowsWithDistanceAtAnyPhaseAndTickRate) {
  for (const int hertz : {10, 20, 30, 128}) {
    for (const float meters : {5.0F, 12.0F, 19.5F, 30.0F, 39.5F}) {
      for (const double wait : {0.3, 0.4, 0.57, 0.85}) {
        Battle battle = Watching({0, 0, -50}, "", hertz);
        battle.RunSeconds(wait);
        battle.Send(absl::StrFormat("teleport {who: 'd' to {z: %f}}", meters));
        EXPECT_NEAR(SecondsToIdentify(battle), 2 * meters / 40, meters <= 20 ? 0.2 : 0.4)
            << meters << " m at " << hertz << " Hz";
      }
    }
  }
}

TEST(Sight, OnlyTheNearestFewInViewAreAttendedTo) {
  Battle battle = Watching(
      {0, 0, 30}, "  - {faction: blue, archetype: dummy, at: [0, 0, 12], radius: 8, count: 90}");
  EXPECT_EQ(SecondsToIdentify(battle), kInfinity);
  EXPECT_EQ(battle.Count(v1::Event::kIdentified, "eye"), 6);

  battle.Send("set_preferred_target {who: 'eye' target: 'd'}");
  EXPECT_LT(SecondsToIdentify(battle), 2);
}

TEST(Sight, ACrowdThatIsHiddenOrOffToTheSideDelaysNothing) {
  const auto seconds_with = [](const std::string& crowd) {
    Battle battle = Battle::On(GroundWith({{{0.5, 0, 4}, {20, 3, 4.5}}}), R"(
spawns:
  - {name: eye, faction: red, skills: [], at: [0, 0, 0]}
  - {name: d, faction: blue, archetype: dummy, at: [-3, 0, 30]}
)" + crowd);
    return SecondsToIdentify(battle);
  };
  const double alone = seconds_with("");
  EXPECT_LT(alone, 2);
  EXPECT_EQ(
      seconds_with("  - {faction: blue, archetype: dummy, at: [8, 0, 18], radius: 4, count: 30}"),
      alone);
  EXPECT_EQ(
      seconds_with("  - {faction: blue, archetype: dummy, at: [-14, 0, 10], radius: 4, count: 30}"),
      alone);
}

TEST(Sight, AnglesAreFullWidths) {
  Battle inside = Watching(ViewDirection(19, 0) * 10.0F);
  Battle outside = Watching(ViewDirection(21, 0) * 10.0F);
  Battle too_far = Watching({0, 0, 41});
  EXPECT_LT(SecondsToIdentify(inside), 1);
  EXPECT_EQ(SecondsToIdentify(outside), kInfinity);
  EXPECT_EQ(SecondsToIdentify(too_far), kInfinity);
}

TEST(Sight, ThePeripheralTimerMakesItTurnAndThenIdentify) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: eye, faction: red, skills: [idle], at: [0, 0, 0]}
  - {name: d, faction: blue, archetype: dummy, at: [9.9, 0, 4.8]})");
  ASSERT_TRUE(battle.RunUntil([&] { return battle["eye"].facing_degrees > 0; }, 3));
  EXPECT_NEAR(battle.seconds(), 3 * 11 / 30.0, 0.2);
  EXPECT_LT(SecondsToIdentify(battle), 1);
}

TEST(Sight, TimersDrainOutOfSight) {
  Battle battle = Watching({0, 0, 20});
  battle.RunSeconds(0.8);
  battle.Send("teleport {who: 'd' to {z: -20}}");
  battle.RunSeconds(3);
  EXPECT_THAT(battle.state().eyes[battle.SlotOf("eye")].timers, testing::IsEmpty());
  battle.Send("teleport {who: 'd' to {z: 20}}");
  EXPECT_NEAR(SecondsToIdentify(battle), 1, 0.2);
}

TEST(Sight, ALowWallHidesOnlyThoseWhoCrouch) {
  for (const bool crouch : {false, true}) {
    Battle battle = Battle::On(GroundWith({{{-5, 0, 9}, {5, 1.2, 9.3}}}), R"(
spawns: [{name: eye, faction: red, skills: [], at: [0, 0, 0]}]
player_spawns: [{faction: blue, at: [0, 0, 10]}])");
    battle.Send("join_player {name: 'd' faction: 'blue'}");
    if (crouch) battle.Send("set_input {player: 'd' input {crouch: true}}");
    EXPECT_EQ(SecondsToIdentify(battle) == kInfinity, crouch);
  }
}

TEST(Sight, ThePreoccupiedMissWhatIsBeyondEightMetres) {
  for (const int meters : {7, 9}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
spawns:
  - {name: eye, faction: red, at: [0, 0, 0], skill_params: {idle: {preoccupied: true}}}
  - {name: d, faction: blue, archetype: dummy, at: [0, 0, %d]})",
                                                         meters));
    EXPECT_EQ(SecondsToIdentify(battle) == kInfinity, meters > 8);
  }
}

TEST(Sight, ADeathIsKnownOnlyIfItIsSeen) {
  for (const bool in_view : {true, false}) {
    Battle battle = Watching({0, 0, 10});
    battle.RunSeconds(2);
    if (!in_view) battle.Send("teleport {who: 'd' to {z: -20}}");
    battle.Send("set_health {who: 'd' health: 0}");
    battle.RunSeconds(5);
    EXPECT_EQ(battle.MindOf("eye").beliefs.contacts.size(), in_view ? 0 : 1);
  }
}

}  // namespace
}  // namespace enfilade
