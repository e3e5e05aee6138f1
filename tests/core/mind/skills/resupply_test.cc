#include <string>
#include <vector>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/sim/views/explain.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Resupply, AHurtSoldierWithNothingToDoFetchesTheMedkitWithTheShorterWay) {
  Battle battle = Battle::On(GroundWith({{{-30, 0, 3}, {30, 3, 3.5}}}), R"(
pickups:
  behind the wall: {at: [0, 0, 6], health: 50}
  down the street: {at: [20, 0, 0], health: 50, respawn_seconds: 20}
spawns: [{name: a, faction: red, at: [0, 0, 0]}])");
  battle.RunSeconds(3);
  EXPECT_EQ(battle.SkillOf("a"), "idle");
  battle.Send("set_health {who: 'a' health: 60}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].health == 100; }, 8));
  EXPECT_EQ(battle.Events(v1::Event::kPickedUp, "a").at(0).picked_up().pickup(), "down the street");
  battle.RunSeconds(19);
  EXPECT_EQ(ViewItems(battle.model(), battle.state()).size(), 1);
  EXPECT_LT(Length(battle["a"].position), 1);
  battle.RunSeconds(1.1);
  EXPECT_EQ(ViewItems(battle.model(), battle.state()).size(), 2);
}

TEST(Resupply, UnderFireItWeighsTheNeedAgainstTheWayAndItsRisk) {
  const auto fetches = [](int health, const char* at, uint32_t seed) {
    Battle battle = Battle::On(GroundWith({{{-14, 0, 1}, {-2, 3, 1.5}}}),
                               absl::StrFormat(R"(
weapons: {assault-rifle-b: {zone_damage: {head: 0, torso: 0, legs: 0}}}
pickups: {medkit: {at: %s, health: 100}}
visions: {standard: {ambient: {direct: {acquire_time: 0.1}}}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], skills: [open_combat, resupply], combat_behavior: standing}
  - {faction: blue, at: [0, 0, 20], facing: 180, skills: [open_combat], combat_behavior: standing})",
                                               at),
                               seed);
    battle.RunSeconds(2);
    battle.Send(absl::StrFormat("set_health {who: 'a' health: %d}", health));
    battle.Step();
    SerialExecutor executor;
    EXPECT_EQ(Explain(battle.model(), battle.state(), "a", executor).value().items_size(), 1);
    battle.RunSeconds(8);
    return battle.Count(v1::Event::kPickedUp) == 1;
  };
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    EXPECT_TRUE(fetches(25, "[-12, 0, 0]", seed)) << "badly hurt, with a covered way";
    EXPECT_FALSE(fetches(25, "[12, 0, 0]", seed)) << "badly hurt, with an open way";
    EXPECT_FALSE(fetches(85, "[-12, 0, 0]", seed)) << "scratched";
  }
}

TEST(Resupply, NobodyStandsEmptyBesideAmmunition) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle(
        BuiltInModel(
            "duel",
            {"weapons.assault-rifle-b={magazine: 8, reserve_rounds: 8}",
             "archetypes.rifleman={finite_rounds: true, dropped_weapon_time: 60, health: 300}",
             "pickups.a={at: [-24, 0, -3], rounds: 30, respawn_seconds: 3}",
             "pickups.b={extends: a, at: [24, 0, 3]}", "pickups.c={extends: a, at: [2, 0, -18]}"}),
        seed);
    const State& state = battle.state();
    std::vector<int> idle_ticks(state.slots());
    while (!state.outcome.ended && battle.seconds() < 120) {
      battle.Step();
      for (Slot slot = 0; slot < state.slots(); ++slot) {
        const Body& body = state.world.bodies[slot];
        const auto is_beside = [&](const KnownItem& known) {
          return known.IsThere(state.tick) && Distance(known.item.position, body.position()) < 8;
        };
        const bool idles = body.alive() && !state.world.guns[slot].has_rounds() &&
                           Length(body.velocity) < 0.5F &&
                           std::ranges::any_of(state.factions[body.faction].items, is_beside);
        idle_ticks[slot] = idles ? idle_ticks[slot] + 1 : 0;
        ASSERT_LT(idle_ticks[slot], 90)
            << "seed " << seed << ", slot " << slot << ", tick " << state.tick;
      }
    }
    EXPECT_GT(battle.Count(v1::Event::kPickedUp), 10);
  }
}

TEST(Resupply, FetchesABetterWeaponAndUsesItAndTheDeadDropTheirs) {
  Battle battle = Battle::OnFlatGround(R"(
weapons: {launcher: {extends: rocket-launcher-a, projectile: {speed: 30, gravity: 0, burst: frag}}}
archetypes: {rifleman: {dropped_weapon_time: 5}}
pickups: {rocket: {at: [9, 0, 2], weapon: launcher}}
player_spawns: [{faction: blue, at: [-40, 0, -40]}]
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: d, faction: blue, archetype: dummy, at: [0, 0, 30], health: 1000, active: false})");
  battle.RunSeconds(10);
  EXPECT_EQ(battle.Events(v1::Event::kPickedUp, "a").at(0).picked_up().weapon(), "launcher");
  battle.Send("activate {spawn: 'd'}");
  battle.Send("reveal {who: 'a' target: 'd'}");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kShot) > 0; }, 10));
  EXPECT_EQ(battle.WeaponOf("a"), "launcher");

  const Vec3 at = battle["a"].position;
  battle.Send("set_health {who: 'a' health: 0}");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Send(absl::StrFormat("teleport {who: 'p' to {x: %f z: %f}}", at.x, at.z));
  battle.RunSeconds(0.2);
  const std::vector<AmmunitionView> carried =
      ViewPlayer(battle.model(), battle.state(), battle.SlotOf("p")).ammunition;
  ASSERT_EQ(carried.size(), 3);
  EXPECT_EQ(carried[2].loaded + carried[2].reserve, 4);
}

TEST(Resupply, APickupThatIsOfNoUseStays) {
  Battle battle = Battle::OnFlatGround(R"(
pickups: {crate: {at: [0, 0, 0], health: 10, rounds: 90, grenades: 1}}
player_spawns: [{faction: blue, at: [0, 0, 0]}])");
  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.RunSeconds(1);
  EXPECT_EQ(battle.Count(v1::Event::kPickedUp), 0);
  battle.Send("set_input {player: 'p' input {throw_grenade: true pitch: 30}}");
  battle.RunSeconds(0.2);
  EXPECT_EQ(battle.Count(v1::Event::kPickedUp), 1);
  EXPECT_EQ(battle.GunOf("p").pouch.counts[0], 2);
}

}  // namespace
}  // namespace enfilade
