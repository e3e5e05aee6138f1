#include "core/mind/navigation/zones.h"

#include <string>

#include <gmock/gmock.h>

#include "content/levels/built_in_levels.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Zones, HoldUnderAttack) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::On(BuiltInLevel("demo").value(), R"(
zones: {plaza: {at: [0, 0, 0], radius: 13}}
spawns:
  - {name: guard, faction: red, at: [-6, 0, 0], radius: 3, count: 6, zone: plaza, invulnerable: true}
  - {faction: blue, at: [50, 0, 0], radius: 5, count: 8, squad_size: 1, advance_to: [-20, 0, 0], respawn_seconds: 2,
     grenades: []})",
                               seed);
    const auto anyone_outside = [&] {
      const auto& bodies = battle.state().world.bodies;
      return std::any_of(bodies.begin(), bodies.begin() + 6,
                         [](const Body& body) { return Length(Flat(body.position())) > 13.05F; });
    };
    EXPECT_FALSE(battle.RunUntil(anyone_outside, 60)) << "seed " << seed;
    EXPECT_GT(battle.Count(v1::Event::kKilled), 8);
  }
}

TEST(Zones, FollowAFriendlyPlayerAndCanBeLifted) {
  Battle battle = Battle::OnFlatGround(R"(
zones: {escort: {at: [0, 0, 0], radius: 6, follow: p}}
spawns: [{name: a, faction: red, at: [3, 0, 0], zone: escort}]
player_spawns: [{faction: red, at: [0, 0, 0]}])");
  battle.Send("join_player {name: 'p' faction: 'red'}");
  battle.Send("set_input {player: 'p' input {move_z: 0.6}}");
  const auto left_behind = [&] {
    return Distance(battle["a"].position, battle["p"].position) > 10;
  };
  EXPECT_FALSE(battle.RunUntil(left_behind, 20));
  battle.Send("set_zone {who: 'a' zone: ''}");
  EXPECT_TRUE(battle.RunUntil(left_behind, 6));
}

TEST(Zones, OnAnEnemyFollowTheBeliefAndNotTheTruth) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], skills: [idle]}
  - {name: d, faction: blue, archetype: dummy, at: [0, 0, -60]})");
  battle.Send("define_zone {name: 'tail' at {} radius: 5 follow: 'd'}");
  battle.Send("set_zone {who: 'a' zone: 'tail'}");
  battle.RunSeconds(2);
  EXPECT_LT(Length(battle["a"].position), 0.1);

  battle.Send("teleport {who: 'd' to {z: 25}}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "d"; }, 8));
  battle.Send("teleport {who: 'd' to {z: -95}}");
  battle.RunSeconds(10);
  EXPECT_LT(Distance(battle["a"].position, Vec3(0, 0, 25)), 5);
}

}  // namespace
}  // namespace enfilade
