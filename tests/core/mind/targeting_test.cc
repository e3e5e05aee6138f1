#include "core/mind/combat/targeting.h"

#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Targeting, GivesTheWorkedValue) {
  const Battle battle = Battle::OnFlatGround("spawns: [{name: a, faction: red, at: [0, 0, 0]}]");
  const TargetingRules& rules = battle.model().rules.archetypes[battle["a"].archetype].targeting;
  Blackboard blackboard;
  blackboard.Add(1, {{0, 0, 20}}, {0, 1}, {.target = 7});
  blackboard.Add(2, {{0, 0, -20}}, {0, 1}, {.target = 7});
  blackboard.Add(3, {{0, 0, 45}}, {0, 1}, {.target = 3});
  blackboard.Add(4, {{0, 0, 101}}, {0, 1}, {.target = 7});
  blackboard.Finish();
  const Contact player{
      .track = 7, .visible = true, .position = {0, 0, 50}, .appearance = {.is_player = true}};

  std::vector<Term> terms;
  EXPECT_FLOAT_EQ(ScoreTarget({rules, blackboard, 0, Vec3(0), 7, kNoTrack}, player, &terms), 90.5F);
  std::map<std::string, float> by_name;
  for (const Term& term : terms) by_name[std::string(term.name)] = term.value;
  const std::map<std::string, float> expected = {
      {"distance", 37.5},    {"visibility", 10},       {"sticky", 10},  {"player", 10},
      {"vulnerability", 20}, {"relative_distance", 5}, {"dog_pile", -2}};
  EXPECT_EQ(by_name, expected);
}

TEST(Targeting, CommitsToOneOfTwoEqualTargetsDespiteASlowTurn) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::OnFlatGround(R"(
character_classes: {slow: {turn_speed: 15}}
visions: {wide: {ambient: {direct: {horizontal_angle: 200}}, combat: {direct: {horizontal_angle: 200}}}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], character_class: slow, vision: wide}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [-8, 0, 8]}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [8, 0, 8]})",
                                         seed);
    ASSERT_TRUE(battle.RunUntil([&] { return !battle.TargetOf("a").empty(); }, 2));
    const std::string first = battle.TargetOf("a");
    EXPECT_FALSE(battle.RunUntil([&] { return battle.TargetOf("a") != first; }, 20));
    EXPECT_GT(battle.Count(v1::Event::kShot), 30);
  }
}

TEST(Targeting, SpreadsASquadOverEqualTargets) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::OnFlatGround(R"(
targeting_params: {standard: {relative_dog_pile_weight: -6}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], count: 6, radius: 4}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 20], count: 3, radius: 2})",
                                         seed);
    battle.RunSeconds(6);
    std::map<std::string, int> attackers;
    for (int i = 1; i <= 6; ++i) ++attackers[battle.TargetOf("a." + std::to_string(i))];
    EXPECT_THAT(attackers, testing::Each(testing::Pair(testing::Ne(""), testing::Le(3))));
  }
}

TEST(Targeting, PrefersAMarkedTargetToANearerOne) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: near, faction: blue, archetype: dummy, invulnerable: true, at: [-2, 0, 8]}
  - {name: far, faction: blue, archetype: dummy, invulnerable: true, at: [3, 0, 14]})");
  battle.RunSeconds(3);
  EXPECT_EQ(battle.TargetOf("a"), "near");
  battle.Send("set_preferred_target {who: 'a' target: 'far'}");
  battle.RunSeconds(1.5);
  EXPECT_EQ(battle.TargetOf("a"), "far");
}

TEST(Targeting, TurnsOnWhoeverShootsItFromBehind) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], invulnerable: true}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 10]}
  - {name: flanker, faction: blue, invulnerable: true, at: [0, 0, -60], facing: 180})");
  battle.RunSeconds(2);
  battle.Send("teleport {who: 'flanker' to {z: -12} facing: 0}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "flanker"; }, 4));
}

}  // namespace
}  // namespace enfilade
