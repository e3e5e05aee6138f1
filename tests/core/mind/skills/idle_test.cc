#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Idle, StandsAndLooksAboutWithinItsAngle) {
  Battle battle =
      Battle::OnFlatGround("spawns: [{name: a, faction: red, at: [3, 0, 4], facing: 90}]");
  float widest = 0;
  battle.RunUntil(
      [&] {
        widest = std::max(widest, std::abs(TurnDegrees(90, battle["a"].facing_degrees)));
        return false;
      },
      60);
  EXPECT_THAT(widest, testing::AllOf(testing::Gt(30), testing::Le(60)));
  EXPECT_LT(FlatDistance(battle["a"].position, {3, 0, 4}), 0.01);
}

}  // namespace
}  // namespace enfilade
