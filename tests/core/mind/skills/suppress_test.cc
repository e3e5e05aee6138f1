#include <cstdio>
#include <span>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

Mesh FieldWithLowWall() { return GroundWith({{{-8, 0, 20}, {8, 1.25, 20.4}}}); }

// A player is seen behind the wall, near one end of it, and ducks.
Battle PlayerDucks(uint32_t seed) {
  Battle battle = Battle::On(FieldWithLowWall(), R"(
archetypes: {player: {invulnerable: true}}
spawns: [{name: a, faction: red, at: [0, 0, 0], facing: 15}]
player_spawns: [{faction: blue, at: [6, 0, 21]}])",
                             seed);
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "p"; }, 5));
  battle.Send("set_input {player: 'p' input {crouch: true move_x: -1}}");
  return battle;
}

// Where a shot crosses the plane of the wall's far side.
Vec3 AtTheWall(const v1::Shot& shot) {
  const Vec3 from(shot.from().x(), shot.from().y(), shot.from().z());
  const Vec3 way = Vec3(shot.to().x(), shot.to().y(), shot.to().z()) - from;
  return from + way * ((21 - from.z) / way.z);
}

TEST(Suppress, APlayerWhoCrawlsAlongAWallDrawsFireAtTheWrongEndForALimitedTime) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = PlayerDucks(seed);
    battle.RunSeconds(0.5);
    const int earlier = battle.Count(v1::Event::kShot);
    battle.RunSeconds(5);
    const std::vector<v1::Event> shots = battle.Events(v1::Event::kShot);
    EXPECT_GT(std::ssize(shots), earlier + 5);
    EXPECT_LT(battle["p"].position.x, -1);
    for (const v1::Event& event : std::span(shots).subspan(earlier))
      EXPECT_NEAR(AtTheWall(event.shot()).x, 6, 4.2);
    EXPECT_EQ(battle.SkillOf("a"), "hunting");
  }
}

TEST(Suppress, FiresAtTheCornerAndNotAtTheWallThatHidesTheThreat) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(GroundWith({{{-8, 0, 20}, {0, 3, 20.4}}}), R"(
archetypes: {player: {invulnerable: true}}
spawns: [{name: a, faction: red, at: [0, 0, 0], combat_behavior: standing}]
player_spawns: [{faction: blue, at: [1, 0, 21]}])",
                               seed);
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    ASSERT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "p"; }, 5));
    battle.Send("set_input {player: 'p' input {move_x: -0.3}}");
    ASSERT_TRUE(battle.RunUntil([&] { return battle.SkillOf("a") == "suppress"; }, 3));
    while (battle.SkillOf("a") == "suppress") {
      const Vec3 aim = battle.state().intents[battle.SlotOf("a")].aim_point;
      ASSERT_TRUE(battle.IsClear(battle.BodyOf("a").eye(), aim));
      ASSERT_LT(Distance(aim, Vec3(0.5, 1.6, 21)), 3.5);
      battle.Step();
    }
  }
}

TEST(Suppress, CutsTheAimedFireOfASoldierInCover) {
  const auto aimed_shots = [](const std::string& skills, const std::string& nerve) {
    int shots = 0;
    for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
      Battle battle = Battle::On(FieldWithLowWall(),
                                 absl::StrFormat(R"(
archetypes: {holder: {extends: rifleman, suppression: %s, combat_behavior: defender}}
spawns:
  - {faction: red, at: [0, 0, -5], radius: 4, count: 2, skills: %s, invulnerable: true, combat_behavior: standing}
  - {name: b, faction: blue, archetype: holder, at: [0, 0, 21], facing: 180, invulnerable: true})",
                                                 nerve, skills),
                                 seed);
      const Slot slot = battle.SlotOf("b");
      while (battle.seconds() < 40) {
        battle.Step();
        const State& state = battle.state();
        if (state.world.guns[slot].fired_tick == state.tick && !state.intents[slot].blind_fire)
          ++shots;
      }
    }
    return shots;
  };
  const int fearless = aimed_shots("[idle, open_combat, suppress]", "{per_bullet: 0}");
  const int shot_at = aimed_shots("[idle, open_combat]", "{}");
  const int suppressed = aimed_shots("[idle, open_combat, suppress]", "{}");
  std::printf("aimed shots: fearless %d, shot at when seen %d, suppressed %d\n", fearless, shot_at,
              suppressed);
  EXPECT_LT(shot_at, 0.8 * fearless);
  EXPECT_LT(suppressed, 0.8 * shot_at);
}

TEST(Suppress, APinnedSoldierStaysDownFiresBlindAndRecovers) {
  Battle battle = Battle::On(FieldWithLowWall(), R"(
spawns:
  - {name: red, faction: red, at: [0, 0, -5], radius: 4, count: 4, invulnerable: true, combat_behavior: standing}
  - {name: b, faction: blue, at: [0, 0, 21], facing: 180, invulnerable: true, combat_behavior: defender})");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.BodyOf("b").action == Action::kBlindFire; }, 20));
  EXPECT_TRUE(battle.BodyOf("b").under_fire.pinned);
  EXPECT_EQ(battle.BodyOf("b").stance, Stance::kCrouching);
  battle.Send("remove {who: 'red'}");
  EXPECT_TRUE(battle.RunUntil([&] { return !battle.BodyOf("b").under_fire.pinned; }, 3.5));
}

TEST(Suppress, FireAtATargetBehindAHillEndsAndASearchBegins) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(GroundWith({{{-20, 0, 15}, {0, 4, 30}}}), R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], facing: 5}
  - {name: b, faction: blue, archetype: dummy, at: [3, 0, 32], invulnerable: true})",
                               seed);
    ASSERT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "b"; }, 8));
    battle.Send("teleport {who: 'b' to {x: -45 z: 45}}");
    battle.RunSeconds(4.5);
    EXPECT_EQ(battle.SkillOf("a"), "hunting");
    const int shots = battle.Count(v1::Event::kShot);
    battle.RunSeconds(3);
    EXPECT_EQ(battle.Count(v1::Event::kShot), shots);
    EXPECT_GT(battle["a"].position.z, 8);
  }
}

}  // namespace
}  // namespace enfilade
