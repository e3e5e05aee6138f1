#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "core/level/flight.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// A player at the origin, who looks along +Z.
Battle WithGrenadier(Mesh mesh, const std::string& yaml) {
  Battle battle =
      Battle::On(std::move(mesh), "player_spawns: [{faction: red, at: [0, 0, 0]}]\n" + yaml);
  battle.Send("join_player {name: 'p' faction: 'red'}");
  return battle;
}

Vec3 ThrowAndWait(Battle& battle, float pitch) {
  battle.Send(
      absl::StrFormat("set_input {player: 'p' input {throw_grenade: true pitch: %f}}", pitch));
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kGrenadeBurst) == 1; }, 5));
  const v1::Vec3 at = battle.Events(v1::Event::kGrenadeBurst).at(0).grenade_burst().at();
  return Vec3(at.x(), at.y(), at.z());
}

TEST(Grenades, FlyBounceAndBurstAfterTheFuseAtEveryTickRate) {
  for (const int hertz : {10, 30, 128}) {
    Battle battle = WithGrenadier(GroundWith({}), absl::StrFormat("tick_rate: %d", hertz));
    const Vec3 burst = ThrowAndWait(battle, 0);
    EXPECT_NEAR(battle.seconds(), 3, 0.01) << hertz << " Hz";
    // From 1.6 m up at 18 m/s, it first lands 10.2 m away.
    EXPECT_NEAR(burst.z, 12.3, 0.9) << hertz << " Hz";
    EXPECT_NEAR(burst.y, 0.05, 0.05) << hertz << " Hz";
  }
}

TEST(Grenades, ComeBackOffAWallOrAShutDoor) {
  Battle wall = WithGrenadier(GroundWith({{{-5, 0, 6}, {5, 3, 7}}}), "");
  EXPECT_LT(ThrowAndWait(wall, 0).z, 5.5);
  const std::string door = "blockers: {door: {at: [0, 0, 6], size: [4, 3, 0.1], stops_bullets: ";
  Battle shut = WithGrenadier(GroundWith({}), door + "true}}");
  EXPECT_LT(ThrowAndWait(shut, 0).z, 5.5);
  Battle curtain = WithGrenadier(GroundWith({}), door + "false}}");
  EXPECT_GT(ThrowAndWait(curtain, 0).z, 10);
}

TEST(Grenades, NeverLeaveAClosedRoom) {
  const auto model = ModelFromYaml(GroundWith({{{-3.1, 0, -3.1}, {3.1, 3, -3}},
                                               {{-3.1, 0, 3}, {3.1, 3, 3.1}},
                                               {{-3.1, 0, -3.1}, {-3, 3, 3.1}},
                                               {{3, 0, -3.1}, {3.1, 3, 3.1}},
                                               {{-3.1, 3, -3.1}, {3.1, 3.1, 3.1}}}),
                                   "grenades: {frag: {bounce: 0.9, friction: 0}}");
  const NavOverlay open;
  const Airspace air(model->rules, *model->level, open);
  Random dice(1, 0, 0, "throws");
  for (int i = 0; i < 2000; ++i) {
    const float facing = dice.Between(0, 360);
    Flight flight{{0, 1.6, 0}, ViewDirection(facing, dice.Between(-90, 90)) * 40.0F};
    for (int tick = 0; tick < 90; ++tick) air.Advance(model->rules.projectiles[0], flight);
    const Vec3 at = flight.position;
    ASSERT_TRUE(std::abs(at.x) < 3 && std::abs(at.z) < 3 && at.y > 0 && at.y < 3) << "throw " << i;
  }
}

TEST(Grenades, HurtByDistanceAndLineOfSightAndBreakProps) {
  Battle battle = WithGrenadier(GroundWith({{{-1.2, 0, -1}, {-1, 3, 1}}}), R"(
grenades: {frag: {throw_speed: 1}}
props:
  crate: {at: [0, 0, -2], size: [1, 1, 1]}
  sheltered: {at: [-4, 0, 0], size: [1, 1, 1]}
archetypes: {dummy: {health: 1000}, player: {health: 1000}}
spawns:
  - {name: near, faction: blue, archetype: dummy, at: [2, 0, 0]}
  - {name: far, faction: blue, archetype: dummy, at: [0, 0, 4]}
  - {name: outside, faction: blue, archetype: dummy, at: [6.5, 0, 0]}
  - {name: hidden, faction: blue, archetype: dummy, at: [-2, 0, 0]})");
  ThrowAndWait(battle, -90);
  EXPECT_NEAR(battle["p"].health, 1000 - 180, 2);
  EXPECT_NEAR(battle["near"].health, 1000 - 120, 2);
  EXPECT_NEAR(battle["far"].health, 1000 - 60, 2);
  EXPECT_EQ(battle["outside"].health, 1000);
  EXPECT_EQ(battle["hidden"].health, 1000);
  ASSERT_EQ(battle.Count(v1::Event::kPropDamaged, "p"), 1);
  EXPECT_EQ(battle.Events(v1::Event::kPropBroken, "p").at(0).prop_broken().prop(), "crate");
}

TEST(Grenades, SpareFriendsWithoutFriendlyFire) {
  Battle battle(ModelFromYaml(GroundWith({}), R"(
factions: {red: {hostile_to: [blue], friendly_fire: false}, blue: {}}
grenades: {frag: {throw_speed: 1}}
player_spawns: [{faction: red, at: [0, 0, 0]}]
spawns:
  - {name: friend, faction: red, archetype: dummy, at: [2, 0, 0]}
  - {name: enemy, faction: blue, archetype: dummy, at: [-2, 0, 0]})"));
  battle.Send("join_player {name: 'p' faction: 'red'}");
  ThrowAndWait(battle, -90);
  EXPECT_EQ(battle.Count(v1::Event::kDamaged), 1);
  EXPECT_EQ(battle.Events(v1::Event::kKilled, "enemy").at(0).killed().by(), "p");
}

TEST(Grenades, APlayerThrowsOneForEachPressUntilNoneIsLeft) {
  Battle battle = WithGrenadier(GroundWith({}), "");
  const auto press = [&](int slot) {
    battle.Send(absl::StrFormat(
        "set_input {player: 'p' input {throw_grenade: true grenade_slot: %d}}", slot));
    battle.RunSeconds(2.5);
    battle.Send("set_input {player: 'p' input {}}");
    battle.Step();
    return battle.Count(v1::Event::kGrenadeThrown, "p");
  };
  EXPECT_EQ(press(0), 1);
  EXPECT_EQ(press(0), 2);
  EXPECT_EQ(press(0), 2);
  EXPECT_EQ(press(9), 2);
  EXPECT_EQ(press(1), 3);
  EXPECT_EQ(battle.Events(v1::Event::kGrenadeThrown).back().grenade_thrown().grenade(), "smoke");
}

TEST(Grenades, GoWithAThrowerWhoLeavesTheMatch) {
  Battle battle = WithGrenadier(GroundWith({}), "");
  battle.Send("set_input {player: 'p' input {throw_grenade: true}}");
  battle.RunSeconds(0.2);
  EXPECT_EQ(battle["p"].action, Action::kThrow);
  battle.Send("remove {who: 'p'}");
  battle.RunSeconds(4);
  EXPECT_EQ(battle.Count(v1::Event::kGrenadeBurst), 0);
}

}  // namespace
}  // namespace enfilade
