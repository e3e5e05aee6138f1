// A squad that fights as one. docs/league.md has the full measure of what that is worth.
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/core/mind/squad/squad_fixtures.h"

namespace enfilade {
namespace {

// Four against four who keep to their cover and cannot die, so that the fight goes on.
Battle FacingAFront(uint32_t seed, const std::string& parameters = "") {
  return Battle::On(FieldOfWalls(),
                    R"(
archetypes:
  rifleman: {invulnerable: true, grenades: [], skill_params: {firefight: {ground_weight: 0.35, )" +
                        parameters + R"(}}}
zones: {line: {at: [0, 0, 22], radius: 9}}
spawns:
  - {name: a, faction: red, at: [0, 0, -23], radius: 4, count: 4, squad_size: 4, advance_to: [0, 0, 22]}
  - {name: b, faction: blue, archetype: loner, combat_behavior: defender, zone: line,
     at: [0, 0, 22], radius: 4, facing: 180, count: 4, squad_size: 1})",
                    seed);
}

int CountMembers(const Battle& battle, const std::function<bool(const Body&)>& counts) {
  return static_cast<int>(std::ranges::count_if(
      LivingMembers(battle), [&](Slot slot) { return counts(battle.state().world.bodies[slot]); }));
}

TEST(Firefight, EightRiflemenBeatEightLoners) {
  const auto model =
      BuiltInModel("duel", {"spawns.blue.archetype=loner", "spawns.blue.squad_size=1"});
  const uint32_t fights = 3 * TestSeeds();
  uint32_t wins = 0;
  for (uint32_t seed = 1; seed <= fights; ++seed) {
    Battle battle(model, seed);
    battle.RunUntil([&] { return battle.state().outcome.ended; }, 300);
    wins += ViewMatch(battle.model(), battle.state()).winner == "red" ? 1 : 0;
  }
  EXPECT_GE(wins * 100, fights * 75);
}

TEST(Firefight, TheSquadComesUpTogetherAndGoesDownTogether) {
  // The share of the time with anyone up, in which three or four are.
  const auto togetherness = [](const std::string& parameters) {
    double any_up = 0;
    double most_up = 0;
    double all_down = 0;
    for (uint32_t seed = 1; seed <= (TestSeeds() + 1) / 2; ++seed) {
      Battle battle = FacingAFront(seed, "envelop: false, press_after: 100, " + parameters);
      EXPECT_TRUE(RunUntilManeuver(battle, Maneuver::kFirefight, 10));
      for (battle.RunSeconds(5); battle.seconds() < 35; battle.Step()) {
        const int up = CountMembers(
            battle, [](const Body& body) { return body.shelter.use == CoverUse::kPeeking; });
        any_up += up > 0 ? 1 : 0;
        most_up += up >= 3 ? 1 : 0;
        all_down += up == 0 ? 1 : 0;
      }
    }
    return std::pair(most_up / any_up, all_down / (all_down + any_up));
  };
  const auto [together, down] = togetherness("");
  EXPECT_GT(together, 0.5);
  EXPECT_GT(down, 0.5);
  EXPECT_LT(togetherness("volley_pause: 0").second, down - 0.2);
}

TEST(Firefight, ThoseWhoAreDownFireBlindOnlyToCoverAFriendOrAVolley) {
  const auto blind_ticks = [](const std::string& parameters) {
    Battle battle = FacingAFront(1, "envelop: false, " + parameters);
    int ticks = 0;
    for (; battle.seconds() < 40; battle.Step())
      ticks +=
          CountMembers(battle, [](const Body& body) { return body.action == Action::kBlindFire; });
    return ticks;
  };
  EXPECT_EQ(blind_ticks("covering_fire: false"), 0);
  const int for_moves = blind_ticks("pin_time: 0");
  EXPECT_GT(for_moves, 0);
  EXPECT_GT(blind_ticks(""), for_moves);
}

TEST(Firefight, InAStalemateItTakesGround) {
  const auto reached = [](const std::string& parameters) {
    float sum = 0;
    for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
      Battle battle = FacingAFront(seed, "envelop: false, " + parameters);
      battle.RunSeconds(50);
      sum += CenterOfSquad(battle).z;
    }
    return sum / static_cast<float>(TestSeeds());
  };
  EXPECT_GT(reached(""), reached("press_after: 100") + 8);
}

TEST(Firefight, AnEnvelopmentGivesItsForecast) {
  const auto model =
      BuiltInModel("duel", {"spawns.blue.archetype=loner", "spawns.blue.squad_size=1"});
  std::vector<std::string> reasons;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle(model, seed);
    battle.RunSeconds(40);
    for (const v1::Event& event : battle.Events(v1::Event::kManeuverChanged)) {
      if (event.maneuver_changed().to() == "envelop")
        reasons.push_back(event.maneuver_changed().reason());
    }
  }
  EXPECT_THAT(reasons, testing::Not(testing::IsEmpty()));
  EXPECT_THAT(reasons, testing::Each(testing::HasSubstr("hits, at a cost of")));
}

TEST(Firefight, ExplainGivesTheForecastOfEachPost) {
  Battle battle = FacingAFront(1);
  battle.RunSeconds(8);
  ASSERT_EQ(battle.SkillOf("a.1"), "firefight");
  SerialExecutor executor;
  const v1::Explanation why = Explain(battle.model(), battle.state(), "a.1", executor).value();
  EXPECT_GT(why.positions_size(), 3);
  EXPECT_THAT(why.DebugString(), testing::HasSubstr("line_of_fire"));
}

TEST(Firefight, AGrenadeDrivesItToAnotherPostAndItStaysThere) {
  uint32_t stayed = 0;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle = FacingAFront(seed, "envelop: false, press_after: 100");
    battle.RunSeconds(10);
    const Vec3 post = battle.MindOf("a.1").position.at.position;
    battle.Send(absl::StrFormat("show_grenade {name: 'g' grenade: 'frag' at {x: %f z: %f}}", post.x,
                                post.z - 0.5F));
    ASSERT_TRUE(battle.RunUntil([&] { return battle.SkillOf("a.1") == "grenade_avoidance"; }, 2));
    battle.RunSeconds(2);
    battle.Send("burst {name: 'g' grenade: 'frag' harmless: true}");
    battle.RunSeconds(3);
    const Position& position = battle.MindOf("a.1").position;
    stayed += position.cover != kNoCover && Distance(position.at.position, post) > 5 ? 1 : 0;
  }
  EXPECT_GE(stayed * 100, TestSeeds() * 75);
}

TEST(Firefight, ItSeldomGoesStraightBackToAPostThatItHasLeft) {
  const auto model = BuiltInModel("duel");
  int moves = 0;
  int returns = 0;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Battle battle(model, seed);
    struct Move {
      CoverId from = kNoCover;
      CoverId to = kNoCover;
      double seconds = 0;
    };
    std::vector<Move> last(battle.state().slots());
    for (; battle.seconds() < 50 && !battle.state().outcome.ended; battle.Step()) {
      for (size_t slot = 0; slot < last.size(); ++slot) {
        const Position& position = battle.state().minds[slot].position;
        if (!position.assigned || position.cover == kNoCover || position.cover == last[slot].to)
          continue;
        ++moves;
        returns += position.cover == last[slot].from && battle.seconds() < last[slot].seconds + 4;
        last[slot] = {last[slot].to, position.cover, battle.seconds()};
      }
    }
  }
  EXPECT_GT(moves, 30 * TestSeeds());
  EXPECT_LT(returns * 100, moves * 3);
}

TEST(Firefight, WithNoPostItFiresBackAtOneWhoHasGoneDown) {
  Battle battle = Battle::On(GroundWith({{{-4, 0, 19}, {4, 1.2, 19.4}}}), R"(
archetypes: {rifleman: {invulnerable: true, grenades: []}}
zones: {wall: {at: [0, 0, 20], radius: 3}}
spawns:
  - {name: a, faction: red, at: [0, 0, -20], radius: 3, count: 2, squad_size: 2}
  - {name: b, faction: blue, archetype: loner, combat_behavior: defender, zone: wall,
     at: [0, 0, 21], facing: 180, count: 2, squad_size: 1})");
  SerialExecutor executor;
  std::vector<std::string> triggers;
  for (battle.RunSeconds(3); battle.seconds() < 30; battle.RunSeconds(0.2))
    triggers.push_back(Explain(battle.model(), battle.state(), "a.1", executor).value().trigger());
  EXPECT_THAT(triggers, testing::Contains("keeping its attacker down"));
}

}  // namespace
}  // namespace enfilade
