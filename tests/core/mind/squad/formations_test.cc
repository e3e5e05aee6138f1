#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/core/mind/squad/squad_fixtures.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

Vec3 PlaceOf(const Battle& battle, int number) {
  return battle[absl::StrFormat("red.%d", number)].position;
}

TEST(Formations, ASquadWalksInFileAndHaltsInAWedge) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = Battle::OnFlatGround(R"(
patrol_paths: {up: {mode: once, points: [[0, 0, -38], [0, 0, 0]]}}
spawns: [{name: red, faction: red, at: [0, 0, -42], radius: 3, count: 5, squad_size: 5, patrol_path: up}])",
                                         seed);
    ASSERT_TRUE(battle.RunUntil([&] { return PlaceOf(battle, 1).z > -8; }, 40));
    for (int number = 2; number <= 5; ++number) {
      EXPECT_NEAR(PlaceOf(battle, number).x, PlaceOf(battle, 1).x, 0.5);
      EXPECT_NEAR(PlaceOf(battle, number - 1).z - PlaceOf(battle, number).z, 2.5, 0.5);
    }

    battle.RunSeconds(12);
    for (int number = 2; number <= 5; ++number) {
      const Vec3 offset = PlaceOf(battle, number) - PlaceOf(battle, 1);
      const int rank = number / 2;
      EXPECT_NEAR(std::abs(offset.x), 1.77 * rank, 0.6);
      EXPECT_NEAR(offset.z, -1.77 * rank, 0.6);
    }
    EXPECT_LT(PlaceOf(battle, 2).x * PlaceOf(battle, 3).x, 0);
  }
}

TEST(Formations, TheFileFollowsThroughADoorAndTheNextTakesTheLead) {
  Battle battle =
      Battle::On(GroundWith({{{-50, 0, 0}, {10, 3, 0.3}}, {{11.2, 0, 0}, {50, 3, 0.3}}}), R"(
spawns: [{name: red, faction: red, at: [0, 0, -20], radius: 3, count: 6, squad_size: 6, advance_to: [0, 0, 20]}])");
  battle.RunSeconds(3);
  battle.Send("set_health {who: 'red.1' health: 0}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 5; }, 35));
}

TEST(Formations, ASquadHoldsItsZoneFacingEveryWayAndThenTheThreat) {
  Battle battle = Battle::On(FieldOfWalls(), R"(
zones: {yard: {at: [0, 0, 5], radius: 12}}
spawns: [{name: red, faction: red, at: [0, 0, 5], radius: 3, count: 4, squad_size: 4, zone: yard, skills: [idle, formation]}]
player_spawns: [{faction: blue, at: [-48, 0, 48]}])");
  const auto sum_of_headings = [&] {
    Vec2 sum(0);
    for (const Slot slot : LivingMembers(battle)) {
      const Body& body = battle.state().world.bodies[slot];
      EXPECT_LT(Distance(body.position(), Vec3(0, 0, 5)), 12);
      sum += body.heading;
    }
    return sum;
  };
  battle.RunSeconds(8);
  EXPECT_EQ(PlanOfFirstSquad(battle).maneuver, Maneuver::kHoldZone);
  EXPECT_LT(Length(sum_of_headings()), 1.5);

  battle.Send("join_player {name: 'p' faction: 'blue'}");
  battle.Step();
  battle.FireAt("p", {-50, 30, 50});
  battle.RunSeconds(7);
  EXPECT_GT(Dot(sum_of_headings(), Normalized(Vec2(-1, 1))), 3);
}

}  // namespace
}  // namespace enfilade
