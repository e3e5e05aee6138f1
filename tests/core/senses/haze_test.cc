#include "core/world/haze.h"

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

// In the clear, the ambient cone needs 1 s at these 20 m.
double SecondsToSeeThrough(const std::string& foliage) {
  Battle battle = Battle::OnFlatGround("foliage: {" + foliage + R"(}
spawns:
  - {name: eye, faction: red, skills: [], at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, at: [0, 0, 20]})");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kIdentified, "eye") > 0; }, 20));
  return battle.seconds();
}

TEST(Foliage, SlowsSightByTheLengthCrossed) {
  EXPECT_NEAR(SecondsToSeeThrough(""), 1, 0.21);
  EXPECT_NEAR(SecondsToSeeThrough("a: {at: [0, 0, 9], size: [6, 3, 2]}"), 3, 0.21);
  EXPECT_NEAR(SecondsToSeeThrough("a: {at: [0, 0, 9], size: [6, 3, 2], facing: 90}"), 7, 0.21);
  EXPECT_NEAR(SecondsToSeeThrough("a: {at: [0, 0, 20], size: [4, 3, 4], density: 0.5}"), 2, 0.21);
  EXPECT_NEAR(
      SecondsToSeeThrough("a: {at: [0, 0, 5], size: [2, 3, 1]}, b: {extends: a, at: [0, 0, 9]}"), 3,
      0.21);
}

TEST(Foliage, BesideOrBelowTheLineMakesNoDifference) {
  EXPECT_NEAR(SecondsToSeeThrough("a: {at: [4, 0, 9], size: [6, 3, 6]}"), 1, 0.21);
  EXPECT_NEAR(SecondsToSeeThrough("a: {at: [0, 0, 9], size: [6, 1, 6]}"), 1, 0.21);
}

TEST(Smoke, IsMeasuredByItsChordAnywhereOnALevel) {
  Rules rules;
  rules.projectiles.push_back({.smoke_meters = 5, .smoke_density = 2, .smoke_ticks = 100});
  Random dice(1, 0, 0, "clouds");
  for (int i = 0; i < 500; ++i) {
    const Vec3 center = Lift(dice.InDisc(i % 2 == 0 ? 30 : 2000));
    Haze haze;
    haze.Build(rules, std::vector<Smoke>{{.center = center}}, 50);
    const Vec2 along = dice.Direction();
    const Vec3 aside = Lift(Perpendicular(along));
    const Vec3 half = Lift(along) * dice.Between(5, 700);
    EXPECT_NEAR(haze.Along(center + aside * 4.0F - half, center + aside * 4.0F + half).smoke, 12,
                0.05);
    EXPECT_EQ(haze.Along(center + aside * 6.0F - half, center + aside * 6.0F + half).smoke, 0);
  }
}

TEST(Smoke, BetweenTwoEnemiesEndsSightDrawsFireToTheRememberedPointAndClears) {
  Battle battle = Battle::OnFlatGround(R"(
grenades: {smoke: {throw_speed: 1}}
player_spawns: [{faction: red, at: [1.5, 0, 12]}]
spawns:
  - {name: a, faction: red, at: [0, 0, 0], skills: [open_combat], combat_behavior: standing,
     skill_params: {open_combat: {blind_fire_time: 5}}}
  - {name: b, faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 24]})");
  const auto sees = [&] { return battle.state().announcements[battle.SlotOf("a")].sees_target; };
  ASSERT_TRUE(battle.RunUntil(sees, 3));
  battle.Send("join_player {name: 'p' faction: 'red'}");
  battle.Send("set_input {player: 'p' input {throw_grenade: true grenade_slot: 1 pitch: -90}}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kGrenadeBurst) == 1; }, 2));
  const double burst = battle.seconds();
  battle.Send("remove {who: 'p'}");
  EXPECT_TRUE(sees());
  ASSERT_TRUE(battle.RunUntil([&] { return !sees(); }, 1));

  battle.Send("teleport {who: 'b' to {x: 4 z: 24}}");
  const int shots_before = battle.Count(v1::Event::kShot);
  EXPECT_FALSE(battle.RunUntil(sees, 6));
  const std::vector<v1::Event> shots = battle.Events(v1::Event::kShot);
  EXPECT_GT(shots.size(), shots_before);
  for (const v1::Event& event : std::span(shots).subspan(shots_before)) {
    const v1::Vec3& to = event.shot().to();
    EXPECT_LT(std::abs(to.x() / to.z() * 24), 1);
  }

  ASSERT_TRUE(battle.RunUntil(sees, 8));
  EXPECT_GT(battle.seconds() - burst, 9);
  battle.RunSeconds(3);
  EXPECT_TRUE(battle.state().world.smoke.empty());
}

}  // namespace
}  // namespace enfilade
