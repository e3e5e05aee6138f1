#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// A listener with no skills at one corner of the field, and a player behind its back.
Battle ListenerAndPlayer(float meters, const std::string& faction, uint32_t seed) {
  Battle battle =
      Battle::OnFlatGround(absl::StrFormat(R"(
spawns: [{name: a, faction: red, archetype: dummy, at: [-40, 0, -40], facing: 225}]
player_spawns: [{faction: %s, at: [%f, 0, %f]}])",
                                           faction, meters * 0.7071 - 40, meters * 0.7071 - 40),
                           seed);
  battle.Send("join_player {name: 'p' faction: '" + faction + "'}");
  battle.Step();
  return battle;
}

const Contact* Heard(const Battle& battle) { return battle.MindOf("a").beliefs.Disturbance(0); }

TEST(Hearing, TheGuessIsWithinItsBoundsAndWorseFromFartherAway) {
  const auto mean_error = [](float meters) {
    float sum = 0;
    for (uint32_t seed = 1; seed <= 2 * TestSeeds(); ++seed) {
      Battle battle = ListenerAndPlayer(meters, "blue", seed);
      battle.FireAt("p", {50, 30, 50});
      EXPECT_TRUE(battle.RunUntil([&] { return Heard(battle) != nullptr; }, 1));
      const Vec2 truth = Flat(battle["p"].position - battle["a"].position);
      const Vec2 guess = Flat(Heard(battle)->position - battle["a"].position);
      EXPECT_LE(std::abs(TurnDegrees(FacingOf(truth), FacingOf(guess))), 90 * meters / 400 + 0.1);
      EXPECT_NEAR(Length(guess), meters, 0.31 * meters);
      EXPECT_EQ(Heard(battle)->track, kNoTrack);
      sum += Distance(truth, guess);
    }
    return sum / static_cast<float>(2 * TestSeeds());
  };
  const float near = mean_error(20);
  EXPECT_GT(near, 1);
  EXPECT_GT(mean_error(100), 4 * near);
}

TEST(Hearing, AFriendsFireIsKnownForWhatItIs) {
  Battle battle = ListenerAndPlayer(10, "red", 1);
  battle.FireAt("p", battle["a"].position + Vec3(1, 1.2, 0));
  battle.RunSeconds(2);
  EXPECT_GT(battle.Count(v1::Event::kShot), 10);
  EXPECT_EQ(Heard(battle), nullptr);
  EXPECT_EQ(battle.BodyOf("a").under_fire.suppression, 0);
}

TEST(Hearing, RunningIsHeardCloseByAndCrouchingIsNot) {
  const auto is_heard = [](float meters, const std::string& input) {
    Battle battle = ListenerAndPlayer(meters, "blue", 1);
    battle.Send("set_input {player: 'p' input {move_x: 0.7 move_z: -0.7 " + input + "}}");
    return battle.RunUntil([&] { return Heard(battle) != nullptr; }, 1);
  };
  EXPECT_TRUE(is_heard(5, ""));
  EXPECT_FALSE(is_heard(5, "crouch: true"));
  EXPECT_FALSE(is_heard(10, ""));
}

TEST(Hearing, OneWhoIsFiringMissesAShotThatItWouldOtherwiseHear) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    const auto hears = [&](const std::string& skills) {
      Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
weapons: {assault-rifle-b: {sound_radius: 100, magazine: 1000}}
weapon_skills: {assault_rifle: {single_burst_chance: 0, auto_burst_delay: 0.2}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], skills: %s, combat_behavior: standing}
  - {name: mark, faction: blue, archetype: dummy, at: [0, 0, 15], invulnerable: true}
player_spawns: [{faction: blue, at: [0, 0, -45]}])",
                                                           skills),
                                           seed);
      battle.Send("join_player {name: 'p' faction: 'blue'}");
      battle.RunSeconds(3);
      battle.FireAt("p", {0, 30, -50});
      battle.RunSeconds(1);
      return battle.MindOf("a").beliefs.gunfire_tick > 0;
    };
    EXPECT_TRUE(hears("[idle]"));
    EXPECT_FALSE(hears("[idle, open_combat]"));
  }
}

TEST(Hearing, APlayerIsToldWhereFireSeemsToComeFrom) {
  const auto first_warning = [](const std::string& weapon_skill) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
visions: {standard: {ambient: {direct: {range: 80}}}}
spawns: [{name: a, faction: red, at: [0, 0, -25], weapon_skill: %s, combat_behavior: standing}]
player_spawns: [{faction: blue, at: [0, 0, 25]}])",
                                                         weapon_skill));
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    battle.RunSeconds(5);
    return battle.Events(v1::Event::kThreatened, "p").at(0).threatened();
  };
  const v1::Threatened loud = first_warning("assault_rifle");
  EXPECT_NEAR(TurnDegrees(loud.bearing(), 180), 0, 20);
  EXPECT_FALSE(first_warning("silenced_rifle").has_bearing());
}

}  // namespace
}  // namespace enfilade
