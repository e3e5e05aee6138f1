#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/sim/views/explain.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// The mover goes from z = -10 to z = 10, past players, who never yield.
Battle PastStandingPlayers(Mesh mesh, const std::vector<Vec2>& places,
                           const std::string& faction = "red") {
  Battle battle = Battle::On(std::move(mesh), R"(
spawns: [{name: a, faction: red, archetype: dummy, at: [0, 0, -10], advance_to: [0, 0, 10]}]
player_spawns: [{faction: red, at: [30, 0, 30]}, {faction: blue, at: [30, 0, 30]}])");
  for (size_t i = 0; i < places.size(); ++i) {
    battle.Send(absl::StrFormat("join_player {name: 'p%d' faction: '%s'}", i, faction));
    battle.Send(
        absl::StrFormat("teleport {who: 'p%d' to {x: %f z: %f}}", i, places[i].x, places[i].y));
  }
  return battle;
}

// A pocket that opens towards the mover, with no gap that a body fits through.
std::vector<Vec2> PocketOfBodies() {
  return {{-1.6, -1.4}, {-1.2, -0.6}, {-0.45, 0}, {0.45, 0}, {1.2, -0.6}, {1.6, -1.4}};
}

// A wall across the field at z = 0, with a gap at x = 0, and perhaps another at x = 20.
Mesh WallWithGap(float width, bool has_second) {
  const float second = has_second ? 1 : 0;
  return GroundWith({{{-50, 0, -0.2}, {-width / 2, 3, 0.2}},
                     {{width / 2, 0, -0.2}, {20 - second, 3, 0.2}},
                     {{20 + second, 0, -0.2}, {50, 3, 0.2}}});
}

bool RunUntilArrived(Battle& battle, double most_seconds) {
  return battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 1; }, most_seconds);
}

v1::Explanation ExplainMover(const Battle& battle) {
  SerialExecutor executor;
  return Explain(battle.model(), battle.state(), "a", executor).value();
}

TEST(Navmap, LeadsOutOfAPocketOfFriendsOrOfSeenEnemies) {
  for (const char* faction : {"red", "blue"}) {
    Battle battle = PastStandingPlayers(GroundWith({}), PocketOfBodies(), faction);
    const auto goes_round = [&] {
      return !battle.MindOf("a").navigator.local_detour.points.empty();
    };
    ASSERT_TRUE(battle.RunUntil(goes_round, 5)) << faction;
    EXPECT_TRUE(RunUntilArrived(battle, 6)) << faction;
    EXPECT_EQ(battle.Count(v1::Event::kBlocked), 0);
  }
}

TEST(Navmap, IsNotDrawnOnAFreeRoute) {
  Battle battle = PastStandingPlayers(GroundWith({}), {{3, 0}});
  ASSERT_TRUE(RunUntilArrived(battle, 6));
  EXPECT_EQ(battle.MindOf("a").navigator.local_detour.looked_tick, kLongAgo);
  EXPECT_FALSE(ExplainMover(battle).has_navmap());
}

TEST(Navmap, AStandingSoldierNarrowsAGapAndTheMoverTakesTheSideThatIsLeft) {
  for (const float x : {-0.3F, -0.15F, 0.15F, 0.3F}) {
    Battle battle = PastStandingPlayers(WallWithGap(2.2F, false), {{x, 0}});
    ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].position.z > 0; }, 6)) << x;
    EXPECT_GT(std::abs(battle["a"].position.x - x), 0.65) << x;
    EXPECT_TRUE(RunUntilArrived(battle, 4)) << x;
    EXPECT_FLOAT_EQ(battle["p0"].position.x, x);
  }
}

TEST(Navmap, ADoorThatSomeoneFillsIsLeftForAnother) {
  Battle battle = PastStandingPlayers(WallWithGap(1.2F, true), {{0, 0}});
  ASSERT_TRUE(battle.RunUntil([&] { return battle["a"].position.z > 0; }, 15));
  EXPECT_NEAR(battle["a"].position.x, 20, 1);
  EXPECT_TRUE(RunUntilArrived(battle, 10));
  EXPECT_EQ(battle.Count(v1::Event::kBlocked), 0);
}

TEST(Navmap, WithNoOtherDoorItWaitsForAFriendToLeave) {
  Battle battle = PastStandingPlayers(WallWithGap(1.2F, false), {{0, 0}});
  battle.RunSeconds(20);
  battle.Send("teleport {who: 'p0' to {x: 30}}");
  EXPECT_TRUE(RunUntilArrived(battle, 8));
  EXPECT_EQ(battle.Count(v1::Event::kBlocked), 0);
}

TEST(Navmap, WithAnEnemyInTheOnlyDoorTheSoldierSaysThatItIsBlocked) {
  Battle battle = PastStandingPlayers(WallWithGap(1.2F, false), {{0, 0}}, "blue");
  ASSERT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kBlocked, "a") == 1; }, 8));
  EXPECT_EQ(battle.Events(v1::Event::kBlocked)[0].blocked().goal().z(), 10);
  EXPECT_LT(battle["a"].position.z, 0);
}

TEST(Navmap, ExplainShowsTheGridAndTheLocalDetour) {
  Battle battle = PastStandingPlayers(GroundWith({{{3, 0, -5}, {4, 3, 5}}}), PocketOfBodies());
  ASSERT_TRUE(battle.RunUntil([&] { return ExplainMover(battle).has_navmap(); }, 5));
  const v1::Navmap navmap = ExplainMover(battle).navmap();
  const auto letter_at = [&](float x, float z) {
    const auto index = [&](float meters) {
      return std::lround(meters / navmap.cell_size()) + navmap.rows_size() / 2;
    };
    return navmap.rows(index(z - navmap.center().z())).at(index(x - navmap.center().x()));
  };
  SCOPED_TRACE(absl::StrJoin(navmap.rows(), "\n"));
  EXPECT_EQ(letter_at(0, 2), '.');
  EXPECT_EQ(letter_at(0.45F, 0), 'o');
  EXPECT_EQ(letter_at(3.5F, 0), '#');
  ASSERT_GT(navmap.way_size(), 1);
  EXPECT_GT(navmap.way().rbegin()->z(), 1);
}

}  // namespace
}  // namespace enfilade
