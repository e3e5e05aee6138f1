#include <cstdio>
#include <set>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "tests/core/mind/squad/squad_fixtures.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// Nobody can die or be flushed out, so that every plan runs its course.
Battle SquadAgainstPost(const std::string& squad, uint32_t seed, int enemies = 1) {
  return Battle::On(FieldOfWalls(),
                    absl::StrFormat(R"(
zones: {post: {at: [0, 0, 41.5], radius: 3}}
archetypes: {rifleman: {grenades: []}}
visions: {standard: {ambient: {direct: {range: 90, acquire_time: 0.5}}}}
spawns:
  - {name: red, faction: red, radius: 3, count: 4, squad_size: 4, invulnerable: true, %s}
  - {name: blue, faction: blue, at: [0, 0, 41], count: %d, facing: 180, invulnerable: true, zone: post})",
                                    squad, enemies),
                    seed);
}

// Measured from the bodies: who runs, and who stands where it can fire on the enemy's post.
struct Overwatch {
  int moving_ticks = 0;
  int covered_ticks = 0;

  void Observe(const Battle& battle) {
    std::array<bool, 2> runs{};
    std::array<bool, 2> placed{};
    for (const Slot slot : LivingMembers(battle)) {
      const Body& body = battle.state().world.bodies[slot];
      const Assignment& assignment = battle.state().minds[slot].assignment;
      const bool running = body.motion == Motion::kRunning;
      const Vec3 enemy = Raised(battle["blue.1"].position, 1.69F);
      const bool faces = Dot(body.heading, Normalized(Flat(enemy - body.position()))) > 0.8F;
      if (running && assignment.role == Role::kMove) runs.at(assignment.element) = true;
      if (!running && faces && battle.IsClear(Raised(body.position(), 1.6F), enemy))
        placed.at(assignment.element) = true;
    }
    if (!runs[0] && !runs[1]) return;
    ++moving_ticks;
    if ((!runs[0] || placed[1]) && (!runs[1] || placed[0])) ++covered_ticks;
  }

  void Follow(Battle& battle, Maneuver maneuver) {
    while (PlanOfFirstSquad(battle).maneuver == maneuver && battle.seconds() < 120) {
      battle.Step();
      Observe(battle);
    }
  }

  double share() const { return static_cast<double>(covered_ticks) / moving_ticks; }
};

constexpr const char* kAdvancing =
    "at: [0, 0, -38], advance_to: [0, 0, 45], skill_params: {squad_combat: {fix_and_flank: false}}";

TEST(Maneuvers, InABoundingAdvanceOneElementCoversWhileTheOtherGainsGround) {
  Overwatch overwatch;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = SquadAgainstPost(kAdvancing, seed);
    ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kAdvance, 10));
    const float start = CenterOfSquad(battle).z;
    overwatch.Follow(battle, Maneuver::kAdvance);
    EXPECT_EQ(PlanOfFirstSquad(battle).reason, "the enemy is within assault range");
    EXPECT_GT(CenterOfSquad(battle).z, start + 20);
    EXPECT_LT(battle.seconds(), 60);
  }
  std::printf("an advance is covered %.1f%% of the time\n", 100 * overwatch.share());
  EXPECT_GE(overwatch.share(), 0.9);
}

TEST(Maneuvers, BoundsAreRunWhileTheEnemyIsPinned) {
  int bounding_ticks = 0;
  int pinned_ticks = 0;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = SquadAgainstPost(kAdvancing, seed);
    ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kAdvance, 10));
    for (; PlanOfFirstSquad(battle).maneuver == Maneuver::kAdvance; battle.Step()) {
      ASSERT_LT(battle.seconds(), 60);
      if (!PlanOfFirstSquad(battle).moving) continue;
      ++bounding_ticks;
      pinned_ticks += battle.BodyOf("blue.1").under_fire.pinned ? 1 : 0;
    }
  }
  EXPECT_GT(pinned_ticks * 100, bounding_ticks * 75);
}

TEST(Maneuvers, InAPullBackOneElementCoversWhileTheOtherFallsBack) {
  Overwatch overwatch;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = SquadAgainstPost("at: [0, 0, 16]", seed, 2);
    battle.RunSeconds(4);
    battle.Send("pull_back_to {who: 'red' to {z: -35}}");
    ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kPullBack, 1));
    overwatch.Follow(battle, Maneuver::kPullBack);
    EXPECT_LT(Distance(CenterOfSquad(battle), Vec3(0, 0, -35)), 7);
    EXPECT_EQ(battle.Count(v1::Event::kArrived), 4);
    battle.RunSeconds(20);
    EXPECT_LT(Distance(CenterOfSquad(battle), Vec3(0, 0, -35)), 15) << "it stays there";
  }
  std::printf("a pull-back is covered %.1f%% of the time\n", 100 * overwatch.share());
  EXPECT_GE(overwatch.share(), 0.9);
}

TEST(Maneuvers, ASoldierOnItsOwnPullsBackToo) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 10], pull_back_to: [0, 0, -30]}
  - {faction: blue, archetype: dummy, at: [0, 0, 25], invulnerable: true})");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 1; }, 15));
  EXPECT_LT(battle["a"].position.z, -27);
  EXPECT_GT(battle.Count(v1::Event::kShot), 5);
}

TEST(Maneuvers, ABadlyOutnumberedSquadPullsBackUnbidden) {
  Battle battle = Battle::On(FieldOfWalls(), R"(
visions: {standard: {ambient: {direct: {range: 90, acquire_time: 0.5}}}}
spawns:
  - {name: red, faction: red, at: [0, 0, -5], radius: 2, count: 2, squad_size: 2, invulnerable: true}
  - {faction: blue, archetype: dummy, at: [0, 0, 45], radius: 4, count: 8, invulnerable: true})");
  ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kPullBack, 5));
  EXPECT_TRUE(battle.RunUntil([&] { return CenterOfSquad(battle).z < -18; }, 20));
}

TEST(Maneuvers, FixAndFlankReachesTheTargetsSide) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = SquadAgainstPost("at: [0, 0, 14]", seed);
    ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kFixAndFlank, 15));
    const int shots_before = battle.Count(v1::Event::kShot);
    const auto degrees_round = [&](Slot slot) {
      const Vec3 offset = battle.state().world.bodies[slot].position() - battle["blue.1"].position;
      return std::abs(TurnDegrees(180, FacingOf(Flat(offset))));
    };
    // The first to get there may move on to cover before the second comes.
    std::set<Slot> reached_side;
    ASSERT_TRUE(battle.RunUntil(
        [&] {
          for (const Slot slot : LivingMembers(battle)) {
            if (degrees_round(slot) > 60) reached_side.insert(slot);
          }
          return PlanOfFirstSquad(battle).maneuver == Maneuver::kNone;
        },
        30));
    EXPECT_EQ(reached_side.size(), 2);
    EXPECT_LT(degrees_round(std::ranges::min(LivingMembers(battle), {}, degrees_round)), 45);
    EXPECT_GT(battle.Count(v1::Event::kShot), shots_before + 10);
  }
}

TEST(Maneuvers, APlanSurvivesTheLeadersDeath) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = SquadAgainstPost(kAdvancing, seed);
    ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kAdvance, 10));
    battle.RunSeconds(2);
    const int changes = battle.Count(v1::Event::kManeuverChanged);
    const float start = CenterOfSquad(battle).z;
    battle.Send("set_health {who: 'red.1' health: 0}");
    battle.RunSeconds(1);
    EXPECT_EQ(battle.state().squads.front().leader, battle.SlotOf("red.2"));
    EXPECT_TRUE(battle.RunUntil([&] { return CenterOfSquad(battle).z > start + 12; }, 20));
    EXPECT_EQ(battle.Count(v1::Event::kManeuverChanged), changes);
  }
}

TEST(Maneuvers, APlanEndsWhenOnlyOneIsLeft) {
  Battle battle = SquadAgainstPost(kAdvancing, 1);
  ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kAdvance, 10));
  for (const char* name : {"red.1", "red.2", "red.3"})
    battle.Send(absl::StrFormat("set_health {who: '%s' health: 0}", name));
  ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kNone, 1));
  EXPECT_EQ(battle.Events(v1::Event::kManeuverChanged, "red.4").at(0).maneuver_changed().reason(),
            "nobody is left to cover a move");
}

TEST(Maneuvers, AnAdvanceOverBareGroundDoesNotFreeze) {
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = Battle::OnFlatGround(R"(
spawns: [{name: red, faction: red, at: [0, 0, -45], radius: 3, count: 4, squad_size: 4, invulnerable: true, advance_to: [0, 0, 45]}])",
                                         seed);
    battle.RunSeconds(3);
    battle.Send("spawn {name: 'b' faction: 'blue' at {z: 40} facing: 180 archetype: 'player'}");
    for (int spell = 0; spell < 3; ++spell) {
      const float before = CenterOfSquad(battle).z;
      battle.RunSeconds(5);
      EXPECT_GT(CenterOfSquad(battle).z, before + 3) << seed;
    }
  }
}

TEST(Maneuvers, ASquadSearchesInTwoElements) {
  Battle battle = Battle::On(FieldOfWalls(), R"(
spawns: [{name: red, faction: red, at: [0, 0, -15], radius: 3, count: 4, squad_size: 4, advance_to: [0, 0, 5]}])");
  ASSERT_TRUE(RunUntilManeuver(battle, Maneuver::kSearch, 20));
  const auto are_two_pairs = [&] {
    int near_pairs = 0;
    int far_pairs = 0;
    for (Slot a = 0; a < 4; ++a) {
      for (Slot b = 0; b < a; ++b) {
        const float meters = Distance(battle.state().world.bodies[a].position(),
                                      battle.state().world.bodies[b].position());
        near_pairs += meters < 8 ? 1 : 0;
        far_pairs += meters > 20 ? 1 : 0;
      }
    }
    return near_pairs == 2 && far_pairs == 4;
  };
  EXPECT_TRUE(battle.RunUntil(are_two_pairs, 60));
}

}  // namespace
}  // namespace enfilade
