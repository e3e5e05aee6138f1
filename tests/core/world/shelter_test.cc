#include "core/world/bodies/shelter.h"

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle PlayerBehindALowWall(const char* shooter_at, uint32_t seed = 1) {
  Battle battle = Battle::On(GroundWith({{{-3, 0, 9}, {3, 1.2, 9.4}}}),
                             absl::StrFormat(R"(
archetypes: {player: {invulnerable: true}}
visions: {standard: {ambient: {direct: {horizontal_angle: 360, acquire_time: 0}}}}
spawns: [{name: a, faction: red, at: %s, combat_behavior: standing, skills: [open_combat]}]
player_spawns: [{faction: blue, at: [0, 0, 10], facing: 180}])",
                                             shooter_at),
                             seed);
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  return battle;
}

// Over many rounds of ducking for half a second and standing for 3.5 s.
double HitShareWhileBobbing(Battle battle) {
  battle.Send(
      "patch {sets: ['archetypes.player.duck_time=0.3', 'archetypes.player.cover_wear=0']}");
  int shots = 0;
  int hits = 0;
  for (int round = 0; round < 150; ++round) {
    battle.Send("set_input {player: 'p' input {facing: 180 crouch: true}}");
    battle.RunSeconds(0.5);
    const Score before = battle.state().scores[battle["a"].faction];
    battle.Send("set_input {player: 'p' input {facing: 180}}");
    battle.RunSeconds(3.5);
    shots += static_cast<int>(battle.state().scores[battle["a"].faction].shots - before.shots);
    hits += static_cast<int>(battle.state().scores[battle["a"].faction].hits - before.hits);
  }
  return static_cast<double>(hits) / shots;
}

TEST(Shelter, TheRampHalvesAccuracyFromTheFrontAndDoesNothingFromBehind) {
  EXPECT_NEAR(HitShareWhileBobbing(PlayerBehindALowWall("[0, 0, 0]")), 0.55 / 2, 0.05);
  EXPECT_NEAR(HitShareWhileBobbing(PlayerBehindALowWall("[0, 0, 20]")), 0.55, 0.05);
}

TEST(Shelter, APlayerIsInCoverOnlyAfterHidingAtItAndWhileBesideIt) {
  Battle battle = PlayerBehindALowWall("[0, 0, 0]");
  const auto action_after = [&](const char* input) {
    battle.Send(absl::StrFormat("set_input {player: 'p' input {facing: 180 %s}}", input));
    battle.RunSeconds(1);
    return battle["p"].action;
  };
  EXPECT_EQ(action_after(""), Action::kIdle);
  EXPECT_EQ(action_after("crouch: true"), Action::kHide);
  EXPECT_EQ(action_after(""), Action::kPeek);
  EXPECT_EQ(action_after("fire: true"), Action::kFireFromCover);
  EXPECT_EQ(action_after("move_z: 1"), Action::kRun);
}

TEST(Shelter, APlayersDuckMustLastAndTheSameSpotGetsMoreDangerous) {
  Battle battle = PlayerBehindALowWall("[0, 0, 0]");
  const auto clock_after = [&](double up_seconds, double down_seconds) {
    battle.Send("set_input {player: 'p' input {facing: 180}}");
    battle.RunSeconds(up_seconds);
    battle.Send("set_input {player: 'p' input {facing: 180 crouch: true}}");
    battle.RunSeconds(down_seconds);
    return battle.BodyOf("p").shelter.shown_seconds;
  };
  EXPECT_NEAR(clock_after(0, 2), 0, 0.1);
  EXPECT_NEAR(clock_after(2, 1), 2, 0.1);
  EXPECT_NEAR(clock_after(0, 1), 0.3 * 2, 0.1);
  EXPECT_NEAR(clock_after(2, 2), 0.3 * 4, 0.1);
}

TEST(Shelter, HidingWindsAnAisClockBackAtAQuarterOfTheRate) {
  Battle battle = Battle::On(GroundWith({{{-3, 0, 1}, {3, 1.2, 1.4}}}), R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], skill_params: {cover: {fire_time: 2, hide_time: 2}}}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 14]})");
  const Shelter& shelter = battle.state().world.bodies[battle.SlotOf("a")].shelter;
  ASSERT_TRUE(battle.RunUntil(
      [&] { return shelter.use == CoverUse::kHidden && shelter.shown_seconds > 1; }, 10));
  const float before = shelter.shown_seconds;
  battle.RunSeconds(1);
  EXPECT_NEAR(shelter.shown_seconds, before - 0.25, 0.01);
}

}  // namespace
}  // namespace enfilade
