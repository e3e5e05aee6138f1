// Friends get through a doorway, whatever its width and whichever way they go.
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

void ExpectRandomCrowdToPass(uint32_t seed) {
  Random dice(seed, 0, 0, "crowd");
  // Tenths of a metre, so that the bakes are shared.
  const float half_width = static_cast<float>(dice.In(Range<int>{9, 25})) / 20;
  const int count = dice.In(Range<int>{2, 12});
  const int coming_back = dice.Chance(0.5F) ? count / 2 : 0;
  std::string yaml = "spawns:\n";
  for (const auto& [side, number] : {std::pair{-1, count - coming_back}, {1, coming_back}}) {
    if (number == 0) continue;
    absl::StrAppendFormat(&yaml, R"(
  - {name: from%d, faction: red, at: [0, 0, %d], radius: 2, count: %d, squad_size: %d,
     advance_to: [0, 0, %d], skill_params: {advance: {search_radius: 1, search_growth: 0}}})",
                          side + 1, 7 * side, number, dice.In(Range<int>{1, 4}), -25 * side);
  }
  if (dice.Chance(0.5F)) {
    absl::StrAppendFormat(&yaml, "\n  - {name: idler, faction: red, at: [0, 0, %f]}",
                          dice.Between(-0.8F, 0.8F));
  }
  Battle battle = Battle::On(GroundWith({{{-50, 0, -0.15}, {-half_width, 3, 0.15}},
                                         {{half_width, 0, -0.15}, {50, 3, 0.15}},
                                         {{-half_width, 2.2, -0.15}, {half_width, 3, 0.15}}}),
                             yaml, seed);
  const auto all_passed = [&] {
    return std::ranges::all_of(battle.state().roster.characters, [&](const auto& one) {
      const float z = battle[one.name].position.z;
      return one.name == "idler" || (one.name.starts_with("from0") ? z > 5 : z < -5);
    });
  };
  EXPECT_TRUE(battle.RunUntil(all_passed, 45)) << "seed " << seed << "\n" << yaml;
  EXPECT_EQ(battle.Count(v1::Event::kBlocked), 0) << "seed " << seed;
}

TEST(Doorways, EveryonePassesAndNobodyGivesUpAnOrder) {
  for (uint32_t seed = 1; seed <= 4 * TestSeeds(); ++seed) ExpectRandomCrowdToPass(seed);
}

// In this crowd the idler is pushed square against the jamb, where either way along it would do.
TEST(Doorways, OneWhoYieldsAlongAWallKeepsToOneWay) { ExpectRandomCrowdToPass(342); }

TEST(Doorways, NobodyPushesLongAtAGoalThatIsTaken) {
  Battle battle = Battle::OnFlatGround(R"(
spawns:
  - {faction: blue, archetype: dummy, at: [0, 0, 5]}
  - {name: a, faction: red, at: [0, 0, 4], skills: [idle]})");
  battle.Send("move_to {who: 'a' to {z: 5}}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.Count(v1::Event::kArrived) == 1; }, 1.2));
}

}  // namespace
}  // namespace enfilade
