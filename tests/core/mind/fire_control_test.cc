#include "core/mind/combat/fire_control.h"

#include <set>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(FireControl, ABurstStopsWhenAFriendWalksIntoTheLane) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::OnFlatGround(R"(
patrol_paths: {across: {points: [[-6, 0, 6], [6, 0, 6]]}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], combat_behavior: standing}
  - {name: friend, faction: red, archetype: dummy, skills: [patrol], patrol_path: across, at: [-6, 0, 6]}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 12]})",
                                         seed);
    battle.RunSeconds(60);
    EXPECT_GT(battle.Count(v1::Event::kShot), 100);
    EXPECT_EQ(battle["friend"].health, 100);
  }
}

TEST(FireControl, BlindFireSparesAFriendWhoStandsAtTheMuzzle) {
  const auto blind_shots = [](const std::string& others) {
    Battle battle = Battle::On(GroundWith({{{-6, 0, 0.6}, {0.5, 3, 1}}}), R"(
cover_points: {corner: {at: [0, 0, 0], facing: 0, fire_from: [1.1, 0, 0]}}
archetypes: {timid: {extends: loner, suppression: {per_bullet: 1}}}
zones: {corner: {at: [0, 0, 0], radius: 1.5}}
spawns:
  - {name: a, faction: red, archetype: timid, at: [1.1, 0, 0], zone: corner, invulnerable: true}
  - {faction: blue, archetype: heavy, combat_behavior: standing, at: [1, 0, 30], facing: 180, invulnerable: true}
)" + others);
    int shots = 0;
    for (; battle.seconds() < 20; battle.Step()) {
      if (battle.BodyOf("a").action != Action::kBlindFire) continue;
      if (!others.empty()) {
        const Vec3 muzzle = battle.state().intents[battle.SlotOf("a")].muzzle;
        battle.Send(absl::StrFormat("teleport {who: 'friend' to {x: %f z: %f}}", muzzle.x + 0.05F,
                                    muzzle.z - 0.1F));
      }
      shots += battle.GunOf("a").fired_tick == battle.state().tick - 1 ? 1 : 0;
    }
    return shots;
  };
  EXPECT_GT(blind_shots(""), 10);
  EXPECT_LE(blind_shots("  - {name: friend, faction: red, archetype: dummy, at: [-9, 0, -9], "
                        "invulnerable: true}"),
            2);
}

TEST(FireControl, AFriendNearTheTargetNeitherStopsTheFightNorGetsHurt) {
  for (const char* place : {"[1.5, 0, 12]", "[0, 0, 14]", "[0, 0, 18]"}) {
    Battle battle = Battle::On(GroundWith({{{-9, 0, 16}, {9, 3, 16.4}}}), std::string(R"(
spawns:
  - {faction: red, at: [0, 0, 0], combat_behavior: standing}
  - {name: d, faction: blue, archetype: dummy, health: 400, at: [0, 0, 12]}
  - {name: friend, faction: red, archetype: dummy, at: )") + place + "}");
    EXPECT_TRUE(battle.RunUntil([&] { return !battle["d"].alive; }, 30)) << place;
    EXPECT_EQ(battle["friend"].health, 100) << place;
  }
}

TEST(FireControl, ARingOfChargersKeepsFiring) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {faction: red, archetype: charger, at: [0, 0, 0], count: 8, radius: 4}
  - {name: d, faction: blue, archetype: dummy, health: 5000, at: [0, 0, 15]})");
  EXPECT_TRUE(battle.RunUntil([&] { return !battle["d"].alive; }, 40));
  EXPECT_EQ(battle.Count(v1::Event::kDamaged), battle.Count(v1::Event::kDamaged, "d"));
}

TEST(FireControl, AShortWeaponIsBroughtIntoRange) {
  Battle battle = Battle::OnFlatGround(R"(
weapons: {assault-rifle-b: {range: 12}}
spawns: [{faction: red, at: [0, 0, 0]}, {name: d, faction: blue, archetype: dummy, at: [0, 0, 25]}])");
  EXPECT_TRUE(battle.RunUntil([&] { return !battle["d"].alive; }, 30));
}

TEST(FireControl, NoPelletOfALostRollHitsItsTarget) {
  Battle battle = Battle::OnFlatGround(R"(
weapon_skills: {shotgun: {master_accuracy_multiplier: 0, master_accuracy_additive: 0}}
spawns:
  - {faction: red, at: [0, 0, 0], weapon_skill: shotgun}
  - {name: d, faction: blue, archetype: dummy, at: [0, 0, 12]})");
  battle.RunSeconds(30);
  EXPECT_GT(battle.Count(v1::Event::kShot), 10);
  EXPECT_EQ(battle["d"].health, 100);
}

TEST(FireControl, CapsTheShootersAtOneTarget) {
  Battle battle = Battle::OnFlatGround(R"(
weapon_skills: {assault_rifle: {max_shooters_per_target: 2}}
spawns:
  - {faction: red, at: [0, 0, 0], count: 6, radius: 4}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 13]})");
  const auto too_many = [&] {
    return std::ranges::count(battle.state().intents, true, &Intent::fire) > 2;
  };
  EXPECT_FALSE(battle.RunUntil(too_many, 40));
  std::set<std::string> shooters;
  for (const v1::Event& shot : battle.Events(v1::Event::kShot)) shooters.insert(shot.actor());
  EXPECT_GE(shooters.size(), 4);
}

TEST(FireControl, ALostRollIsARealBulletThatCanStrikeABystander) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {faction: red, at: [0, 0, 0], combat_behavior: standing}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 20]}
  - {name: behind, faction: blue, archetype: dummy, health: 100000, at: [0.9, 0, 22]})");
  battle.RunSeconds(30);
  EXPECT_LT(battle["behind"].health, 100000);
}

}  // namespace
}  // namespace enfilade
