#include <string>
#include <vector>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

Battle Patrolling(const std::string& mode) {
  return Battle::OnFlatGround(absl::StrFormat(R"(
patrol_paths: {round: {mode: %s, points: [[0, 0, 0], {at: [8, 0, 0], wait_seconds: 3}, [8, 0, 8]]}}
spawns: [{name: a, faction: red, at: [-2, 0, 0], patrol_path: round}])",
                                              mode));
}

std::string StopsVisited(Battle& battle, size_t most) {
  const std::vector<Vec3> stops = {{0, 0, 0}, {8, 0, 0}, {8, 0, 8}};
  std::string visited;
  battle.RunUntil(
      [&] {
        for (size_t i = 0; i < stops.size(); ++i) {
          const auto name = static_cast<char>('a' + i);
          if (FlatDistance(battle["a"].position, stops[i]) < 0.4F && !visited.ends_with(name))
            visited += name;
        }
        return visited.size() == most;
      },
      60);
  return visited;
}

TEST(Patrol, WalksItsPathInEachMode) {
  for (const auto& [mode, order] :
       {std::pair("loop", "abcabc"), {"back_and_forth", "abcbab"}, {"once", "abc"}}) {
    Battle battle = Patrolling(mode);
    EXPECT_EQ(StopsVisited(battle, 6), order);
  }
}

TEST(Patrol, WaitsAtAStop) {
  Battle battle = Patrolling("loop");
  StopsVisited(battle, 2);
  EXPECT_FALSE(battle.RunUntil([&] { return battle["a"].position.z > 0.1F; }, 2.9));
  EXPECT_TRUE(battle.RunUntil([&] { return battle["a"].position.z > 0.1F; }, 0.5));
}

TEST(Patrol, TakesItsPathUpAgainAfterAFight) {
  Battle battle = Patrolling("loop");
  battle.RunSeconds(3);
  battle.Send("spawn {name: 'd' faction: 'blue' archetype: 'dummy' at {x: 14}}");
  ASSERT_TRUE(battle.RunUntil([&] { return !battle["d"].alive; }, 10));
  EXPECT_EQ(StopsVisited(battle, 3), "bca");
}

}  // namespace
}  // namespace enfilade
