#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(OpenCombat, ClosesToItsRangeOrBacksOffToIt) {
  for (const int meters : {2, 38}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: d, faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, %d]})",
                                                         meters));
    battle.RunSeconds(60);
    EXPECT_NEAR(Distance(battle["a"].position, battle["d"].position), 10, 6.01) << meters << " m";
  }
}

TEST(OpenCombat, MovesWhenAFriendStandsInItsLane) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0]}
  - {name: friend, faction: red, archetype: dummy, at: [0, 0, 5]}
  - {name: d, faction: blue, archetype: dummy, at: [0, 0, 12]})");
  EXPECT_TRUE(battle.RunUntil([&] { return !battle["d"].alive; }, 12));
  EXPECT_EQ(battle["friend"].health, 100);
}

}  // namespace
}  // namespace enfilade
