// A soldier thinks seldom, and is no slower for it.
#include <array>

#include <gtest/gtest.h>

#include "tests/support/battle.h"
#include "tests/support/reactions.h"

namespace enfilade {
namespace {

TEST(Thinking, ReactionsAreWithinATenthOfASecondOfThinkingInEveryTick) {
  // The mean seconds of a soldier who thinks in every tick, by reaction and occupation, at 30 Hz.
  // The last, for the attacker behind the crowd, is a chosen limit and not a measurement.
  constexpr std::array<std::array<double, 3>, 4> kEveryTick = {
      {{0.92, 0.41, 0.79}, {0.03, 1.22, 2.14}, {0.47, 0.47, 0.47}, {0.67, 0.40, 1}}};
  for (size_t row = 0; row < kReactions.size(); ++row) {
    for (int column = 0; column < 3; ++column) {
      EXPECT_LE(MeanSeconds(kReactions.at(row), static_cast<Occupation>(column), 30, 90),
                kEveryTick.at(row).at(column) + 0.1)
          << kReactions.at(row).name << ", occupation " << column;
    }
  }
}

int ThoughtsIn(double seconds, const std::string& name, Battle& battle) {
  int thoughts = 0;
  for (Tick left = battle.model().rules.rate.Ticks(seconds); left > 0; --left) {
    battle.Step();
    if (battle.state().activities[battle.SlotOf(name)].thought_tick == battle.state().tick)
      ++thoughts;
  }
  return thoughts;
}

TEST(Thinking, ItThinksFiveTimesASecondAtAnyTickRateAndFiresInBetween) {
  for (const int hertz : {10, 30, 128}) {
    Battle battle = Battle::OnFlatGround("tick_rate: " + std::to_string(hertz) + R"(
archetypes: {rifleman: {combat_behavior: standing}, dummy: {health: 100000}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, at: [0, 0, 20]})");
    battle.RunSeconds(3);
    const int thoughts = ThoughtsIn(10, "a", battle);
    EXPECT_GE(thoughts, 48) << hertz;
    EXPECT_LE(thoughts, 60) << hertz;
    const auto between_thoughts = [&] {
      const Slot slot = battle.SlotOf("a");
      return battle.state().world.guns[slot].fired_tick == battle.state().tick &&
             battle.state().activities[slot].thought_tick != battle.state().tick;
    };
    EXPECT_TRUE(battle.RunUntil(between_thoughts, 10)) << hertz;
  }
}

TEST(Thinking, AnOrderIsActedOnInTheTickThatBringsIt) {
  for (int wait = 30; wait < 36; ++wait) {
    Battle battle = Battle::OnFlatGround("spawns: [{name: a, faction: red, at: [0, 0, 0]}]");
    battle.RunSeconds(wait / 30.0);
    battle.Send("advance_to {who: 'a' to {x: 20}}");
    battle.Step();
    EXPECT_EQ(battle.SkillOf("a"), "advance") << wait;
  }
}

TEST(Thinking, APositionIsScoredAgainOnlyOnceSomethingChanges) {
  Battle battle = Battle::OnFlatGround(R"(
archetypes: {dummy: {health: 100000}}
combat_behaviors: {mid_range: {press_after: 600}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: d, faction: blue, archetype: dummy, at: [0, 0, 14]})");
  battle.RunSeconds(10);
  const Tick settled = battle.MindOf("a").position.next_choice;
  battle.RunSeconds(10);
  EXPECT_EQ(battle.MindOf("a").position.next_choice, settled);

  battle.Send("teleport {who: 'd' to {x: 6 z: 22}}");
  battle.RunSeconds(1);
  EXPECT_GT(battle.MindOf("a").position.next_choice, settled);
}

}  // namespace
}  // namespace enfilade
