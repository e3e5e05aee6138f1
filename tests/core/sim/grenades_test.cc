#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/serial/field_diff.h"
#include "core/base/system/thread_pool.h"
#include "core/sim/tick/step.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

std::string ThrowInput(int slot, float facing, float pitch) {
  return absl::StrFormat(
      "set_input {player: 'p' input {throw_grenade: true grenade_slot: %d facing: %f pitch: %f}}",
      slot, facing, pitch);
}

// An enemy in a sealed hall throws grenades and smoke about, in the middle of a battle. The walls
// are thick enough that nobody outside is within earshot of one.
TEST(Honesty, GrenadesThatNobodyPerceivesChangeNoMind) {
  const auto model = ModelFromYaml(GroundWith({{{-8, 0, -8}, {8, 4, -3}},
                                               {{-8, 0, 3}, {8, 4, 8}},
                                               {{-8, 0, -8}, {-3, 4, 8}},
                                               {{3, 0, -8}, {8, 4, 8}},
                                               {{-8, 4, -8}, {8, 5, 8}},
                                               {{-12, 0, 12}, {-11.7, 1.2, 24}},
                                               {{11.7, 0, 12}, {12, 1.2, 24}}}),
                                   R"(
factions: {red: {hostile_to: [blue]}, blue: {}, green: {hostile_to: [red, blue], friendly_fire: false}}
grenades: {frag: {carried: 99, sound_radius: 5}, smoke: {carried: 99, smoke_radius: 4, sound_radius: 5}}
player_spawns: [{faction: green, at: [0, 0, 0]}]
spawns:
  - {faction: red, at: [-16, 0, 18], radius: 4, count: 8, advance_to: [16, 0, 18], respawn_seconds: 2}
  - {faction: blue, at: [16, 0, 18], radius: 4, count: 8, advance_to: [-16, 0, 18], respawn_seconds: 2})");
  int thrown_in_battle = 0;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle control(model, seed);
    Battle meddled(model, seed);
    for (Battle* battle : {&control, &meddled})
      battle->Send("join_player {name: 'p' faction: 'green'}");
    Random dice(seed, 0, 0, "meddling");
    for (int tick = 0; tick < 600; ++tick) {
      if (tick % 40 == 0) meddled.Send(ThrowInput(tick / 40 % 2, dice.Between(0, 360), 10));
      if (tick % 40 == 1) meddled.Send("set_input {player: 'p' input {}}");
      control.Step();
      meddled.Step();
      for (Slot slot = 0; slot < 16; ++slot) {
        ASSERT_EQ(FirstDifference(control.state().minds[slot], meddled.state().minds[slot]),
                  std::nullopt)
            << "seed " << seed << ", tick " << tick;
      }
    }
    EXPECT_GT(meddled.Count(v1::Event::kGrenadeBurst, "p"), 10);
    thrown_in_battle += control.Count(v1::Event::kGrenadeThrown);
  }
  EXPECT_GT(thrown_in_battle, 0);
}

TEST(Honesty, ABlastSaysNothingOfWhereTheThrowerIs) {
  const auto hurt_with_thrower_at = [](int x) {
    Battle battle = Battle::OnFlatGround(R"(
spawns: [{name: a, faction: red, at: [0, 0, 16], skills: [], health: 1000}]
player_spawns: [{faction: blue, at: [0, 0, 0]}])");
    battle.Send("join_player {name: 'p' faction: 'blue'}");
    battle.Send(ThrowInput(0, 0, 0));
    battle.Step();
    battle.Send(absl::StrFormat("teleport {who: 'p' to {x: %d}}", x));
    battle.RunSeconds(3.2);
    EXPECT_EQ(battle.MindOf("a").beliefs.contacts.size(), 1);
    return battle.MindOf("a");
  };
  EXPECT_EQ(FirstDifference(hurt_with_thrower_at(-30), hurt_with_thrower_at(30)), std::nullopt);
}

TEST(Determinism, GrenadesAndSmokeSurviveThreadsAndReloading) {
  const auto model = ModelFromYaml(
      GroundWith({{{-12, 0, -45}, {-11.7, 1.2, 45}}, {{11.7, 0, -45}, {12, 1.2, 45}}}), R"(
factions: {red: {hostile_to: [blue]}, blue: {}}
foliage: {hedge: {at: [0, 0, 10], size: [3, 2, 9], facing: 20}}
archetypes: {rifleman: {health: 300, skill_params: {grenade: {smoke_odds: 0, smoke_min_range: 10}}}}
spawns:
  - {faction: red, at: [-24, 0, 0], radius: 11, count: 35, facing: 90, respawn_seconds: 1}
  - {faction: blue, at: [24, 0, 0], radius: 11, count: 35, facing: 270, respawn_seconds: 1})");
  SerialExecutor serial;
  ThreadPool pool(3);
  Match unbroken(model, 1);
  State reloaded = unbroken.state();
  int ticks_with_frags = 0;
  int ticks_with_smoke = 0;
  for (int tick = 0; tick < 600; ++tick) {
    unbroken.Step({}, serial);
    reloaded = LoadState(SaveState(reloaded)).value();
    Scratch fresh;
    Step(*model, reloaded, {}, fresh, pool);
    ASSERT_EQ(HashState(reloaded), HashState(unbroken.state()))
        << DiffStates(reloaded, unbroken.state()).value_or("");
    ticks_with_frags += std::ranges::count(reloaded.world.projectiles, 0, &Projectile::kind) > 0;
    ticks_with_smoke += !reloaded.world.smoke.empty();
  }
  EXPECT_GT(ticks_with_frags, 60);
  EXPECT_GT(ticks_with_smoke, 60);
}

}  // namespace
}  // namespace enfilade
