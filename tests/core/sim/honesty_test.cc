// Two matches differ only in what an unperceived enemy does. No other mind may differ.
#include <optional>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/field_diff.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

std::optional<std::string> FirstMindToDiffer(const State& a, const State& b, Slot except) {
  for (Slot slot = 0; slot < a.slots(); ++slot) {
    if (slot == except) continue;
    std::optional<std::string> field = FirstDifference(a.minds[slot], b.minds[slot]);
    if (!field) field = FirstDifference(a.intents[slot], b.intents[slot]);
    if (field) return absl::StrFormat("tick %d, slot %d: %s", a.tick, slot, *field);
  }
  return std::nullopt;
}

bool JustPerceivedSomething(const Battle& battle) {
  const Beliefs& beliefs = battle.MindOf("a").beliefs;
  return std::max(beliefs.news_tick, beliefs.disturbed_tick) == battle.state().tick;
}

// A sealed cell in the middle of a battle, near enough to be sampled by everyone.
Mesh FieldWithCell() {
  return GroundWith({{{-4, 0, -4}, {4, 4, -3.7}},
                     {{-4, 0, 3.7}, {4, 4, 4}},
                     {{-4, 0, -4}, {-3.7, 4, 4}},
                     {{3.7, 0, -4}, {4, 4, 4}}});
}

TEST(Honesty, MovingOrKillingAnUnperceivedEnemyChangesNoMind) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    const auto begin = [&] {
      return Battle(ModelFromYaml(FieldWithCell(), R"(
factions: {red: {hostile_to: [blue]}, blue: {}, green: {hostile_to: [red, blue]}}
spawns:
  - {name: hidden, faction: green, archetype: dummy, at: [0, 0, 0], respawn_seconds: 6}
  - {faction: red, at: [-25, 0, 0], radius: 8, count: 20, squad_size: 4, advance_to: [8, 0, 0], respawn_seconds: 2}
  - {faction: blue, at: [25, 0, 0], radius: 8, count: 20, squad_size: 4, advance_to: [-8, 0, 0], respawn_seconds: 2})"),
                    seed);
    };
    Battle control = begin();
    Battle meddled = begin();
    Random dice(seed, 0, 0, "meddling");
    for (int tick = 0; tick < 900; ++tick) {
      const Vec2 place = dice.InDisc(3.2F);
      if (tick % 7 == 0)
        meddled.Send(
            absl::StrFormat("teleport {who: 'hidden' to {x: %f z: %f}}", place.x, place.y));
      if (tick == 300) meddled.Send("set_health {who: 'hidden' health: 0}");
      control.Step();
      meddled.Step();
      ASSERT_EQ(FirstMindToDiffer(control.state(), meddled.state(), 0), std::nullopt)
          << "seed " << seed;
    }
    EXPECT_GT(control.Count(v1::Event::kKilled), 10);
    EXPECT_EQ(meddled.Count(v1::Event::kSpawned, "hidden"), 1);
  }
}

TEST(Honesty, BehindAHutLeftOrRightMakesNoDifferenceUntilItIsSeenAgain) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    const auto go_behind = [&] {
      Battle battle = Battle::On(GroundWith({{{-6, 0, 14}, {6, 3, 20}}}), R"(
archetypes: {player: {invulnerable: true}}
spawns: [{name: a, faction: red, at: [0, 0, 0], facing: 25}]
player_spawns: [{faction: blue, at: [12, 0, 22]}])",
                                 seed);
      battle.Send("join_player {name: 'p' faction: 'blue'}");
      EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("a") == "p"; }, 3));
      battle.Send("set_input {player: 'p' input {move_x: -1}}");
      battle.RunUntil([&] { return battle["p"].position.x < 3; }, 5);
      return battle;
    };
    Battle left = go_behind();
    Battle right = go_behind();
    left.Send("set_input {player: 'p' input {move_x: -0.2}}");
    right.Send("set_input {player: 'p' input {move_x: 0.1 move_z: 0.1}}");

    const double hidden_since = left.seconds();
    const Slot player = left.SlotOf("p");
    while (left.seconds() < 30) {
      left.Step();
      right.Step();
      if (JustPerceivedSomething(left) || JustPerceivedSomething(right)) break;
      ASSERT_EQ(FirstMindToDiffer(left.state(), right.state(), player), std::nullopt);
    }
    EXPECT_GT(left.seconds(), hidden_since + 2);
    EXPECT_LT(left.seconds(), 30);
  }
}

}  // namespace
}  // namespace enfilade
