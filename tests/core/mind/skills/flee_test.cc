#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/sim/views/explain.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// A street along Z, too narrow to pass an enemy in, with an alcove at each of three places.
Battle VillagerInStreet() {
  std::vector<Box> walls = {{{-4, 0, -50}, {-3, 4, 50}}, {{9, 0, -50}, {10, 4, 50}}};
  for (const auto& [from, to] : {std::pair{-50.0F, -28.0F}, {-24, -14}, {-10, 11}, {15, 50}})
    walls.push_back({{3, 0, from}, {9, 4, to}});
  Battle battle = Battle::On(GroundWith(walls), R"(
flee_points: {seen: [0, 0, -5], past: [7, 0, 13], good: [7, 0, -12], farther: [7, 0, -26]}
spawns:
  - {name: v, faction: red, archetype: villager, at: [0, 0, 2], skill_params: {flee: {keep_away: 6}}}
  - {name: e, faction: blue, archetype: dummy, at: [0, 0, 7]})");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.SkillOf("v") == "flee"; }, 3));
  return battle;
}

TEST(Flee, RejectsAPlaceThatIsSeenOrLiesPastAnEnemy) {
  Battle battle = VillagerInStreet();
  EXPECT_TRUE(
      battle.RunUntil([&] { return Distance(battle["v"].position, Vec3(7, 0, -12)) < 1; }, 8));

  Battle again = VillagerInStreet();
  again.Send("teleport {who: 'v' to {z: 2}}");
  again.Send("patch {sets: 'spawns.v.skill_params.flee.radius=14'}");
  again.RunSeconds(0.1);
  SerialExecutor executor;
  std::map<int, std::string> rejections;
  const v1::Explanation why = Explain(again.model(), again.state(), "v", executor).value();
  for (const v1::PositionScore& place : why.positions())
    rejections[static_cast<int>(std::lround(place.position().z()))] = place.rejection();
  EXPECT_EQ(rejections[-5], "an enemy can see it");
  EXPECT_EQ(rejections[13], "the way there passes an enemy, or is too long");
}

TEST(Flee, MovesOnWhenAnEnemyComesNear) {
  Battle battle = VillagerInStreet();
  ASSERT_TRUE(
      battle.RunUntil([&] { return Distance(battle["v"].position, Vec3(7, 0, -12)) < 1; }, 8));
  battle.RunSeconds(2);
  EXPECT_EQ(battle["v"].stance, Stance::kCrouching);
  battle.Send("teleport {who: 'e' to {x: -2 z: -8}}");
  EXPECT_TRUE(
      battle.RunUntil([&] { return Distance(battle["v"].position, Vec3(7, 0, -26)) < 1; }, 10));
}

TEST(Flee, ASoldierFleesWhenBadlyHurtAndCalmsDown) {
  Battle battle = Battle::On(GroundWith({{{4, 0, -8}, {12, 3, -7}}}), R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], skills: [idle, open_combat, flee], skill_params: {flee: {below_health: 0.3, calm_time: 5}}}
  - {name: e, faction: blue, archetype: dummy, at: [0, 0, 14], invulnerable: true})");
  battle.RunSeconds(3);
  EXPECT_EQ(battle.SkillOf("a"), "open_combat");
  battle.Send("set_health {who: 'a' health: 20}");
  battle.RunSeconds(4);
  EXPECT_EQ(battle.SkillOf("a"), "flee");
  EXPECT_FALSE(battle.IsClear(battle.BodyOf("e").eye(), battle.BodyOf("a").eye()));
  EXPECT_TRUE(battle.RunUntil([&] { return battle.SkillOf("a") == "idle"; }, 8));
}

}  // namespace
}  // namespace enfilade
