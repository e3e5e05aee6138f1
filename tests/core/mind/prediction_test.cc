#include <cstdio>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

// Blocks of 7 m, with streets of 3 m between them.
Mesh Blocks() {
  std::vector<Box> blocks;
  for (int column = -3; column < 3; ++column) {
    for (int row = 0; row < 4; ++row) {
      const Vec3 corner(10.0F * static_cast<float>(column) + 1.5F, 0,
                        10.0F * static_cast<float>(row) + 1.5F);
      blocks.push_back({corner, corner + Vec3(7, 3, 7)});
    }
  }
  return GroundWith(blocks);
}

// A player is seen at a crossing, runs down a side street, turns a corner and crouches there.
Battle PlayerHides(bool predict, int hunters, uint32_t seed) {
  Battle battle = Battle::On(Blocks(),
                             absl::StrFormat(R"(
archetypes: {player: {invulnerable: true}}
spawns:
  - {name: hunter, faction: red, at: [0, 0, -4], radius: 1, count: %d, squad_size: 2, skills: [idle, hunting],
     skill_params: {hunting: {predict: %s, search_time: 60, wary: false}}}
visions: {standard: {memory_time: 120}}
player_spawns: [{faction: blue, at: [0, 0, 20]}])",
                                             hunters, predict ? "true" : "false"),
                             seed);
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("hunter.1") == "p"; }, 20));
  Random dice(seed, 0, 0, "hiding");
  const int side = dice.Chance(0.5F) ? 1 : -1;
  battle.Send(absl::StrFormat("set_input {player: 'p' input {move_x: %d}}", side));
  battle.RunUntil([&] { return std::abs(battle["p"].position.x) > 9.9; }, 5);
  battle.Send(
      absl::StrFormat("set_input {player: 'p' input {move_z: %d}}", dice.Chance(0.5F) ? 1 : -1));
  battle.RunSeconds(dice.Between(0.9F, 1.6F));
  battle.Send("set_input {player: 'p' input {crouch: true}}");
  return battle;
}

double SecondsToFind(bool predict, int hunters, uint32_t seed) {
  Battle battle = PlayerHides(predict, hunters, seed);
  const double hidden_since = battle.seconds();
  const auto sees = [](const Announcement& announcement) { return announcement.sees_target; };
  battle.RunUntil([&] { return std::ranges::any_of(battle.state().announcements, sees); }, 60);
  return battle.seconds() - hidden_since;
}

TEST(Prediction, HuntersWhoUseItFindAHiddenPlayerSooner) {
  for (const int hunters : {1, 2}) {
    double with = 0;
    double without = 0;
    const uint32_t seeds = 3 * TestSeeds();
    for (uint32_t seed = 1; seed <= seeds; ++seed) {
      with += SecondsToFind(true, hunters, seed) / seeds;
      without += SecondsToFind(false, hunters, seed) / seeds;
    }
    std::printf("%d hunting: %.1f s with prediction, %.1f s without\n", hunters, with, without);
    EXPECT_LT(with, 0.8 * without);
  }
}

TEST(Prediction, HoldsNoPlaceThatTheHunterIsLookingAtOrThatIsOutOfReach) {
  Battle battle = PlayerHides(true, 1, 1);
  battle.Send("teleport {who: 'p' to {x: 45 z: -45}}");
  const Prediction& prediction = battle.MindOf("hunter.1").prediction;
  ASSERT_TRUE(battle.RunUntil([&] { return prediction.points.size() > 20; }, 3));
  const Contact& quarry = battle.MindOf("hunter.1").beliefs.contacts[0];
  int possible = 0;
  for (const PredictedPoint& predicted : prediction.points) {
    if (!predicted.possible()) continue;
    ++possible;
    const Vec3 feet = battle.model().level->terrain()[predicted.point].at.position;
    EXPECT_GT(std::abs(feet.x), 1.4) << "the hunter's own street";
    EXPECT_LT(Distance(feet, quarry.position),
              4.6 * battle.SecondsAt(battle.state().tick - quarry.tick) + 2);
  }
  EXPECT_GT(possible, 5);
}

}  // namespace
}  // namespace enfilade
