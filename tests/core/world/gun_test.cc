#include "core/world/gun.h"

#include <string>
#include <vector>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle ShootingRange(int hertz, const std::string& definitions) {
  return Battle::OnFlatGround(absl::StrFormat(R"(
tick_rate: %d
%s
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 10]})",
                                              hertz, definitions));
}

std::vector<double> ShotSeconds(const Battle& battle) {
  std::vector<double> seconds;
  for (const v1::Event& shot : battle.Events(v1::Event::kShot))
    seconds.push_back(battle.SecondsAt(shot.tick()));
  return seconds;
}

TEST(Gun, AnOddRateOfFireIsKeptAtEveryTickRate) {
  for (const int hertz : {10, 20, 30, 120}) {
    Battle battle = ShootingRange(hertz, R"(
weapons: {assault-rifle-b: {fire_rate: 13, magazine: 1000}}
weapon_skills: {assault_rifle: {single_burst_chance: 0, auto_burst_shot_count: 1000}})");
    battle.RunSeconds(15);
    const std::vector<double> shots = ShotSeconds(battle);
    EXPECT_NEAR(shots.at(130) - shots[0], 10, 1.01 / hertz) << hertz << " Hz";
  }
}

TEST(Gun, SwappingWeaponsNeverBeatsTheRateOfFire) {
  Battle battle = Battle::OnFlatGround(R"(
weapons: {sniper-rifle-a: {switch_time: 0}}
archetypes: {player: {weapons: [sniper-rifle-a, assault-rifle-b]}}
player_spawns: [{faction: blue, at: [0, 0, 0]}])");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  for (int tick = 0; tick < 120; ++tick) {
    battle.Send(tick % 2 == 0 ? "set_input {player: 'p' input {fire: true}}"
                              : "set_input {player: 'p' input {weapon_slot: 1}}");
    battle.Step();
  }
  const std::vector<double> shots = ShotSeconds(battle);
  ASSERT_EQ(shots.size(), 3);
  EXPECT_GE(shots[1] - shots[0], 1.39);
}

TEST(Gun, TheStandardRifleFiresAsOftenAtEveryTickRate) {
  std::vector<double> shots;
  for (const int hertz : {20, 30, 120}) {
    Battle battle = ShootingRange(hertz, "");
    battle.RunSeconds(600);
    shots.push_back(battle.Count(v1::Event::kShot));
  }
  EXPECT_NEAR(shots[0] / shots[1], 1, 0.03);
  EXPECT_NEAR(shots[2] / shots[1], 1, 0.03);
}

TEST(Gun, AutomaticBurstsHaveThreeToFiveShotsAndAPauseAfter) {
  Battle battle = ShootingRange(120, R"(
weapons: {assault-rifle-b: {magazine: 1000}}
weapon_skills: {assault_rifle: {single_burst_chance: 0}})");
  battle.RunSeconds(60);
  const std::vector<double> shots = ShotSeconds(battle);
  std::vector<int> bursts = {1};
  for (size_t i = 1; i < shots.size(); ++i) {
    const double gap = shots[i] - shots[i - 1];
    if (gap < 0.11) {
      ++bursts.back();
    } else {
      EXPECT_NEAR(gap, 0.6, 0.21);
      bursts.push_back(1);
    }
  }
  bursts.pop_back();
  EXPECT_THAT(bursts, testing::Each(testing::AnyOf(3, 4, 5)));
  EXPECT_THAT(bursts, testing::IsSupersetOf({3, 4, 5}));
}

TEST(Gun, ASequenceWaitsAndThenFiresItsBursts) {
  Battle battle = ShootingRange(100, R"(
weapon_skills:
  assault_rifle: {initial_sequence_delay: 2, num_bursts_per_sequence: 2, single_burst_chance: 1,
                  single_burst_shot_count: 2, single_burst_fire_rate: 0.2, single_burst_delay: 0.5})");
  battle.RunSeconds(8);
  const std::vector<double> shots = ShotSeconds(battle);
  EXPECT_GT(shots.at(0), 2);
  const std::vector<double> gaps = {0.2, 0.5, 0.2, 2.5};
  for (size_t i = 0; i < gaps.size(); ++i) EXPECT_NEAR(shots.at(i + 1) - shots[i], gaps[i], 0.011);
}

TEST(Gun, AnEmptyMagazineIsReloaded) {
  Battle battle = ShootingRange(30, "");
  battle.RunSeconds(20);
  const std::vector<double> shots = ShotSeconds(battle);
  EXPECT_NEAR(shots.at(30) - shots[29], 2, 0.04);
}

}  // namespace
}  // namespace enfilade
