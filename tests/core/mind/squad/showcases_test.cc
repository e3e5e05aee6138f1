// Each built-in scenario that is named after a manoeuvre really shows it.
#include <gmock/gmock.h>

#include "tests/core/mind/squad/squad_fixtures.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

struct Showcase {
  const char* scenario;
  Maneuver maneuver;
};

class Showcases : public testing::TestWithParam<Showcase> {};

TEST_P(Showcases, TheManeuverBeginsAndLastsLongEnoughToWatch) {
  const auto model = BuiltInModel(GetParam().scenario);
  for (uint32_t seed = 1; seed <= 3; ++seed) {
    Battle battle(model, seed);
    int ticks = 0;
    while (battle.seconds() < 60 && !battle.state().outcome.ended) {
      battle.Step();
      ticks += PlanOfFirstSquad(battle).maneuver == GetParam().maneuver ? 1 : 0;
    }
    EXPECT_GT(battle.SecondsAt(ticks), 4) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Showcases,
                         testing::Values(Showcase{"bounding", Maneuver::kAdvance},
                                         Showcase{"pull_back", Maneuver::kPullBack},
                                         Showcase{"flank", Maneuver::kFixAndFlank},
                                         Showcase{"search", Maneuver::kSearch},
                                         Showcase{"hold_zone", Maneuver::kHoldZone}),
                         [](const auto& test) { return std::string(test.param.scenario); });

}  // namespace
}  // namespace enfilade
