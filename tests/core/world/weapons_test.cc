#include <set>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

constexpr char kMarksman[] = R"(
weapons:
  marksman:
    {extends: sniper-rifle-a, spread: 0, fire_rate: 30, zone_damage: {head: 4, legs: 0.75},
     falloff: {start: 30, end: 70, least: 0.5}}
archetypes: {player: {weapons: [marksman]}, dummy: {health: 100000}}
player_spawns: [{faction: blue, at: [0, 0, -40]}]
)";

Battle Joined(Battle battle) {
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Step();
  return battle;
}

// What one shot at that point does, such as "head 400", or "" for a miss.
std::string Shoot(Battle& battle, Vec3 point) {
  const int before = battle.Count(v1::Event::kDamaged);
  battle.FireAt("p", point);
  battle.Step();
  battle.Send("set_input {player: 'p' input {reload: true}}");
  battle.RunSeconds(4);
  if (battle.Count(v1::Event::kDamaged) == before) return "";
  const v1::Damaged hit = battle.Events(v1::Event::kDamaged).back().damaged();
  return absl::StrFormat("%s %d", hit.zone(), hit.amount());
}

TEST(HitZones, MultiplyTheDamageThatAWeaponInherits) {
  Battle battle = Joined(Battle::OnFlatGround(
      std::string(kMarksman) + "spawns: [{faction: red, archetype: dummy, at: [0, 0, -30]}]"));
  EXPECT_EQ(Shoot(battle, {0, 1.68, -30}), "head 400");
  EXPECT_EQ(Shoot(battle, {0.3, 1.68, -30}), "");
  EXPECT_EQ(Shoot(battle, {0.3, 1.2, -30}), "torso 100");
  EXPECT_EQ(Shoot(battle, {0, 0.4, -30}), "legs 75");
}

TEST(HitZones, FollowTheStanceAndOnlyTheHeadShowsOverLowCover) {
  Battle battle = Joined(Battle::On(GroundWith({{{-2, 0, -30.8}, {2, 0.97, -30.5}}}), kMarksman));
  battle.Send("set_puppet {name: 'd' faction: 'red' archetype: 'dummy' at {z: -30} crouch: true}");
  battle.Step();
  std::set<std::string> hits;
  for (int row = 0; row < 14; ++row) {
    for (const float x : {0.0F, 0.25F})
      hits.insert(Shoot(battle, {x, 0.1F * static_cast<float>(row), -30}));
  }
  EXPECT_THAT(hits, testing::ElementsAre("", "head 400"));
}

TEST(HitZones, WithAHundredMillisecondsOfLagAShotAtARunningHeadIsAHeadHit) {
  for (const int hertz : {20, 30, 128}) {
    Battle battle = Joined(Battle::OnFlatGround(absl::StrFormat(R"(
%stick_rate: %d
spawns: [{name: d, faction: red, archetype: dummy, health: 200, at: [-9, 0, -20], advance_to: [30, 0, -20]}])",
                                                                kMarksman, hertz)));
    ASSERT_TRUE(battle.RunUntil([&] { return battle["d"].position.x > 0; }, 5));
    ASSERT_GT(battle["d"].velocity.x, 4);
    const Tick shown = battle.state().tick;
    const Vec3 line = Raised(battle["d"].position, 1.68F) - battle.BodyOf("p").eye();
    battle.RunSeconds(0.1);
    battle.Send(absl::StrFormat(
        "set_input {player: 'p' input {fire: true facing: %f pitch: %f shown_tick: %d}}",
        FacingOf(Flat(line)), PitchOf(line), shown));
    battle.Step();
    ASSERT_EQ(battle.Count(v1::Event::kKilled, "d"), 1) << hertz;
    EXPECT_EQ(battle.Events(v1::Event::kKilled).at(0).killed().zone(), "head");
  }
}

TEST(Falloff, LessensDamageBetweenItsTwoDistances) {
  for (const auto& [z, hit] :
       {std::pair(-15.0F, "torso 100"), {10.35F, "torso 75"}, {45.0F, "torso 50"}}) {
    Battle battle = Joined(Battle::OnFlatGround(absl::StrFormat(
        "%sspawns: [{faction: red, archetype: dummy, at: [0, 0, %f]}]", kMarksman, z)));
    EXPECT_EQ(Shoot(battle, {0, 1.2, z}), hit);
  }
}

TEST(HitZones, AScenarioThatSetsNoneDealsTheDamageOfItsTableAnywhere) {
  Battle battle = Joined(Battle::OnFlatGround(R"(
weapons: {assault-rifle-b: {spread: 0}}
archetypes: {dummy: {health: 100000}}
player_spawns: [{faction: blue, at: [0, 0, -45]}]
spawns: [{faction: red, archetype: dummy, at: [0, 0, 45]}])"));
  EXPECT_EQ(Shoot(battle, {0, 1.68, 45}), "head 20");
  EXPECT_EQ(Shoot(battle, {0, 1.2, 45}), "torso 20");
  EXPECT_EQ(Shoot(battle, {0, 0.4, 45}), "legs 20");
}

TEST(Bloom, SpoilsSustainedFireButNotTapsAndFollowsItsRule) {
  const auto hits_of_thirty = [](int ticks_between) {
    Battle battle = Joined(Battle::OnFlatGround(R"(
archetypes: {dummy: {health: 100000}}
player_spawns: [{faction: blue, at: [0, 0, -45]}]
spawns: [{faction: red, archetype: dummy, at: [0, 0, 45]}])"));
    float predicted = 0;
    for (int tick = 0; battle.Count(v1::Event::kShot) < 30; ++tick) {
      const int before = battle.Count(v1::Event::kShot);
      battle.Send("set_input {player: 'p' input {aim: true}}");
      if (tick % ticks_between == 0) battle.FireAt("p", {0, 0.9, 45});
      battle.Step();
      if (battle.Count(v1::Event::kShot) > before) predicted = std::min(predicted + 0.45F, 2.5F);
      predicted = std::max(predicted - 2.5F / 30, 0.0F);
      EXPECT_NEAR(ViewPlayer(battle.model(), battle.state(), battle.SlotOf("p")).bloom_degrees,
                  predicted, 1e-4);
    }
    return battle.Count(v1::Event::kDamaged);
  };
  EXPECT_LT(hits_of_thirty(1), 12);
  EXPECT_GT(hits_of_thirty(9), 25);
}

TEST(Gun, AChangeOfWeaponTakesItsSwitchTime) {
  Battle battle = Joined(Battle::OnFlatGround("player_spawns: [{faction: blue, at: [0, 0, 0]}]"));
  const double began = battle.seconds();
  battle.Send("set_input {player: 'p' input {weapon_slot: 1 fire: true}}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kShot) > 0; }, 1));
  EXPECT_NEAR(battle.seconds() - began, 0.3, 0.05);
}

TEST(Projectile, ARocketTakesTimeToFlyAndBurstsOnWhatItStrikes) {
  Battle battle = Joined(Battle::OnFlatGround(R"(
archetypes: {player: {weapons: [rocket-launcher-a]}}
player_spawns: [{faction: blue, at: [0, 0, 0]}]
spawns:
  - {name: struck, faction: red, archetype: dummy, at: [0, 0, 35]}
  - {name: beside, faction: red, archetype: dummy, at: [2.5, 0, 35]}
  - {name: apart, faction: red, archetype: dummy, at: [6, 0, 35]})"));
  battle.FireAt("p", {0, 1, 35});
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kGrenadeBurst) > 0; }, 2));
  EXPECT_NEAR(battle.seconds(), 1, 0.1);
  EXPECT_EQ(battle.Events(v1::Event::kGrenadeBurst, "p").at(0).grenade_burst().grenade(),
            "rocket-launcher-a");
  EXPECT_EQ(battle.Events(v1::Event::kKilled, "struck").at(0).killed().by(), "p");
  EXPECT_THAT(battle.DamageTo("beside"), testing::AllOf(testing::Gt(30), testing::Lt(80)));
  EXPECT_EQ(battle.DamageTo("apart"), 0);
}

TEST(Projectile, ABoltFallsAndDoesTheDamageOfItsTableAtAnyTickRate) {
  for (const int hertz : {10, 128}) {
    Battle battle = Joined(Battle::OnFlatGround(absl::StrFormat(R"(
tick_rate: %d
weapons: {bow: {extends: pistol-semi-a, spread: 0, projectile: {speed: 40, gravity: 9.81}}}
archetypes: {player: {weapons: [bow]}}
player_spawns: [{faction: blue, at: [0, 0, 0]}]
spawns: [{faction: red, archetype: dummy, at: [0, 0, 20]}])",
                                                                hertz)));
    EXPECT_EQ(Shoot(battle, {0, 1.68, 20}), "legs 34");
    EXPECT_EQ(Shoot(battle, {0, 2.9, 20}), "head 34");
  }
}

}  // namespace
}  // namespace enfilade
