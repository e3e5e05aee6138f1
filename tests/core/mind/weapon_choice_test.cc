#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/sim/views/explain.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle AgainstDummyAt(float meters, const std::string& soldier, const std::string& more = "",
                      uint32_t seed = 1) {
  return Battle::OnFlatGround(absl::StrFormat(R"(
visions: {standard: {ambient: {direct: {range: 90, acquire_time: 0.2}}}}
spawns:
  - {name: a, faction: red, at: [0, 0, -40], skills: [open_combat], combat_behavior: standing, %s}
  - {name: d, faction: blue, archetype: dummy, health: 100000, at: [0, 0, %f]}
%s)",
                                              soldier, meters - 40, more),
                              seed);
}

TEST(WeaponChoice, PicksByRangeAndSaysWhy) {
  for (const auto& [meters, weapon] :
       {std::pair(3.0F, "shotgun-pump-a"), {18.0F, "assault-rifle-b"}, {70.0F, "sniper-rifle-a"}}) {
    Battle battle = AgainstDummyAt(meters, "extra_weapon_skills: [shotgun, sniper_rifle]");
    ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kShot) > 0; }, 5));
    EXPECT_EQ(battle.WeaponOf("a"), weapon);
    SerialExecutor executor;
    const v1::Explanation why = Explain(battle.model(), battle.state(), "a", executor).value();
    ASSERT_EQ(why.weapons_size(), 3);
    // It changes only for one that is a quarter better.
    EXPECT_GT(1.25 * std::ranges::max(why.weapons(), {}, &v1::WeaponScore::held).score(),
              std::ranges::max(why.weapons(), {}, &v1::WeaponScore::score).score());
  }
}

TEST(WeaponChoice, DrawsASidearmWhenCaughtEmptyAndLoadsEverythingInALull) {
  Battle battle = AgainstDummyAt(10, "extra_weapon_skills: [pistol]");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.WeaponOf("a") == "pistol-semi-a"; }, 15));
  EXPECT_EQ(battle.Count(v1::Event::kShot), 30);
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kShot) > 30; }, 1));
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kShot) > 38; }, 10));
  battle.Send("set_health {who: 'd' health: 0}");
  battle.RunSeconds(10);
  EXPECT_EQ(battle.WeaponOf("a"), "assault-rifle-b");
  EXPECT_EQ(battle.GunOf("a").magazines[0].loaded, 30);
  EXPECT_EQ(battle.GunOf("a").magazines[1].loaded, 12);
}

TEST(WeaponChoice, WithFiniteRoundsItFiresThemAllAndThenHides) {
  Battle battle = AgainstDummyAt(
      15, "extra_weapon_skills: [pistol], finite_rounds: true",
      "weapons: {assault-rifle-b: {reserve_rounds: 5}, pistol-semi-a: {reserve_rounds: 0}}");
  battle.RunSeconds(40);
  EXPECT_EQ(battle.Count(v1::Event::kShot), 30 + 5 + 12);
  EXPECT_FALSE(battle.TicksOfSkill("a", "flee").empty());
}

TEST(Launching, NoRocketIsFiredThatWouldHurtItselfOrAFriend) {
  Battle near = AgainstDummyAt(3, "weapon_skill: rocket_launcher_a");
  Battle beside = AgainstDummyAt(25, "weapon_skill: rocket_launcher_a",
                                 "  - {faction: red, archetype: dummy, at: [3.5, 0, -15]}");
  Battle clear = AgainstDummyAt(25, "weapon_skill: rocket_launcher_a");
  for (Battle* battle : {&near, &beside, &clear}) battle->RunSeconds(10);
  EXPECT_EQ(near.Count(v1::Event::kShot), 0);
  EXPECT_EQ(beside.Count(v1::Event::kShot), 0);
  EXPECT_GT(clear.DamageTo("d"), 150);
  for (const v1::Event& burst : clear.Events(v1::Event::kGrenadeBurst))
    EXPECT_LT(burst.grenade_burst().at().y(), 0.5);

  Battle with_rifle =
      AgainstDummyAt(3, "weapon_skill: rocket_launcher_a, extra_weapon_skills: [assault_rifle]");
  with_rifle.RunSeconds(3);
  EXPECT_EQ(with_rifle.WeaponOf("a"), "assault-rifle-b");
  EXPECT_GT(with_rifle.DamageTo("d"), 0);
}

TEST(Launching, NoRocketIsFiredThatWouldHurtANeutralInView) {
  const auto shots_with_neutral_at = [](float x) {
    Battle battle(ModelFromYaml(GroundWith({}), absl::StrFormat(R"(
factions: {red: {hostile_to: [blue]}, blue: {}, town: {}}
spawns:
  - {faction: red, at: [0, 0, 0], skills: [open_combat], combat_behavior: standing, weapon_skill: rocket_launcher_a}
  - {faction: blue, archetype: dummy, at: [0, 0, 20]}
  - {faction: town, archetype: dummy, at: [%g, 0, 20]})",
                                                                x)));
    battle.RunSeconds(5);
    return battle.Count(v1::Event::kShot);
  };
  EXPECT_EQ(shots_with_neutral_at(2.5), 0);
  EXPECT_GT(shots_with_neutral_at(15), 0);
}

TEST(Launching, LeadsARunnerWithEitherAimAndAllowsForGravity) {
  for (const char* aim : {"rolled", "tracked"}) {
    int hits = 0;
    int shots = 0;
    for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
      Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
weapons: {bow: {extends: pistol-semi-a, spread: 0, projectile: {speed: 30, gravity: 9.81}}}
weapon_skills:
  bow: {extends: pistol, weapon: bow, master_accuracy_additive: 1, aim: %s,
        tracking: {first_error: 0, steady_error: 0, anticipation: 1}}
visions: {standard: {ambient: {direct: {horizontal_angle: 180, acquire_time: 0.2}}}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], skills: [open_combat], combat_behavior: standing, weapon_skill: bow}
  - {name: d, faction: blue, archetype: dummy, health: 100000, at: [-15, 0, 18], advance_to: [45, 0, 18]})",
                                                           aim),
                                           seed);
      battle.RunSeconds(6);
      hits += battle.Count(v1::Event::kDamaged);
      shots += battle.Count(v1::Event::kGrenadeBurst);
    }
    EXPECT_GT(hits, 0.6 * shots) << aim;
    EXPECT_GT(shots, 3 * TestSeeds());
  }
}

TEST(Launching, ASoldierDodgesARocketThatItSeesAndNotOneFromBehind) {
  const auto damage_when_facing = [](int facing, float aim_height) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
archetypes: {player: {weapons: [rocket-launcher-a]}}
weapons: {rocket-launcher-a: {spread: 0, sound_radius: 1}}
player_spawns: [{faction: blue, at: [0, 0, -45]}]
spawns: [{name: a, faction: red, at: [0, 0, 0], facing: %d, health: 1000, skills: [grenade_avoidance]}])",
                                                         facing));
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    battle.Step();
    battle.FireAt("p", {0, aim_height, 0});
    battle.RunSeconds(2);
    return battle.DamageTo("a");
  };
  EXPECT_GT(damage_when_facing(0, 1.2), 120);
  EXPECT_EQ(damage_when_facing(180, 1.2), 0);
  EXPECT_LT(damage_when_facing(180, 0), damage_when_facing(0, 0) * 2 / 3);
}

TEST(Difficulty, ChangesSkillAndNeverDamage) {
  int last_hits = 0;
  for (const char* difficulty : {"recruit", "regular", "veteran", "elite"}) {
    Battle battle = AgainstDummyAt(25, std::string("difficulty: ") + difficulty);
    battle.RunSeconds(60);
    const int hits = battle.Count(v1::Event::kDamaged);
    EXPECT_GT(hits, last_hits) << difficulty;
    EXPECT_EQ(battle.DamageTo("d"), 20 * hits);
    EXPECT_EQ(battle["a"].health, 100);
    last_hits = hits;
  }
}

TEST(Difficulty, RecruitsTakeTurnsAtAPlayerUntilACommandPromotesThem) {
  Battle battle = Battle::OnFlatGround(R"(
archetypes: {player: {invulnerable: true}}
player_spawns: [{faction: blue, at: [0, 0, 20]}]
spawns: [{name: squad, faction: red, at: [0, 0, 0], count: 6, radius: 8, difficulty: recruit, respawn_seconds: 1}])");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  const auto most_firing = [&] {
    int64_t most = 0;
    for (int tick = 0; tick < 450; ++tick) {
      battle.Step();
      most = std::max(most, std::ranges::count(battle.state().intents, true, &Intent::fire));
    }
    return most;
  };
  const auto can_dodge = [&] {
    return Allows(battle.MindOf("squad.1").arbiter.allowed, battle.model().ai.SkillNamed("dodge"));
  };
  EXPECT_EQ(most_firing(), 2);
  EXPECT_FALSE(can_dodge());
  battle.Send("set_difficulty {who: 'squad' difficulty: 'elite'}");
  battle.Send("set_health {who: 'squad.1' health: 0}");
  EXPECT_GT(most_firing(), 3);
  EXPECT_TRUE(can_dodge());
  EXPECT_EQ(battle.model().rules.difficulties[battle.BodyOf("squad.1").difficulty].name, "elite");
}

}  // namespace
}  // namespace enfilade
