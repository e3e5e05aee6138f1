#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Cap, PlaysPreoccupiedBreaksOffAtAStimulusAndTakesItUpAgain) {
  Battle battle = Battle::OnFlatGround(R"(
action_packs: {smoke: {at: [0, 0, 3], facing: 0, exit: stub_out}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], action_pack: smoke}
  - {name: e, faction: blue, archetype: dummy, at: [0, 0, 90], invulnerable: true})");
  std::vector<std::string> shown;
  const auto watch = [&](double seconds) {
    battle.RunUntil(
        [&] {
          const std::string& animation = battle.model().animations.names[battle["a"].animation];
          if (shown.empty() || shown.back() != animation) shown.push_back(animation);
          return animation == "fire";
        },
        seconds);
  };
  watch(5);
  battle.Send("teleport {who: 'e' to {z: 15}}");
  watch(10);
  EXPECT_EQ(shown.back(), "smoke") << "a watchful guard would have seen him";
  battle.Send("teleport {who: 'e' to {z: 7}}");
  watch(5);
  EXPECT_THAT(shown, testing::IsSupersetOf({"walk", "smoke_enter", "smoke", "stub_out", "fire"}));
  battle.Send("set_health {who: 'e' health: 0}");
  watch(1);
  EXPECT_TRUE(battle.RunUntil([&] { return battle["a"].action == Action::kPlay; }, 40));
}

TEST(Tasks, AWatchfulMoveStopsToFightAndAHeedlessOneDoesNot) {
  for (const bool watchful : {true, false}) {
    Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: e, faction: blue, archetype: dummy, at: [3, 0, 25]})");
    battle.Send(absl::StrFormat("move_to {who: 'a' to {z: 40} watchful: %d}", watchful));
    ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 1; }, 30));
    EXPECT_EQ(battle["e"].alive, !watchful);
    EXPECT_EQ(battle.TicksOfSkill("a", watchful ? "errand" : "script").size(), watchful ? 2 : 1);
  }
}

}  // namespace
}  // namespace enfilade
