#include "core/sim/views/explain.h"

#include <gmock/gmock.h>

#include "core/base/status.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle Standoff() {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: near, faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 10]}
  - {name: far, faction: blue, archetype: dummy, invulnerable: true, at: [5, 0, 30]})");
  battle.RunSeconds(4);
  return battle;
}

TEST(Explain, GivesScoresThatAddUpAndMatchTheChoice) {
  const Battle battle = Standoff();
  SerialExecutor executor;
  const v1::Explanation why = Explain(battle.model(), battle.state(), "a", executor).value();
  EXPECT_EQ(why.skill(), "open_combat");
  EXPECT_EQ(why.sight().awareness(), "combat");
  ASSERT_EQ(why.targets_size(), 2);
  EXPECT_EQ(why.targets(0).character(), "near");
  EXPECT_EQ(why.targets(0).track(), why.target());
  float sum = 0;
  for (const v1::ScoreTerm& term : why.targets(0).terms()) sum += term.value();
  EXPECT_FLOAT_EQ(sum, why.targets(0).score());
  EXPECT_EQ(std::ranges::count(why.positions(), true, &v1::PositionScore::chosen), 1);
}

TEST(Explain, ShowsAStaleBeliefBesideTheTruth) {
  Battle battle = Standoff();
  battle.Send("teleport {who: 'far' to {z: -40}}");
  battle.RunSeconds(4);
  SerialExecutor executor;
  const v1::Explanation why = Explain(battle.model(), battle.state(), "a", executor).value();
  const v1::Belief& lost = *std::ranges::find(why.beliefs(), "far", &v1::Belief::character);
  EXPECT_EQ(lost.position().z(), 30);
  EXPECT_EQ(lost.true_position().z(), -40);
  EXPECT_THAT(why.targets(1).rejection(), testing::HasSubstr("stale_time"));
  EXPECT_THAT(MessageOf(Explain(battle.model(), battle.state(), "b", executor).status()),
              testing::HasSubstr("nobody called 'b'"));
}

}  // namespace
}  // namespace enfilade
