// Random matches under random commands. ENFILADE_TEST_SEEDS=100 makes it 300 of them.
#include <gtest/gtest.h>

#include "tests/support/battle.h"
#include "tests/support/invariants.h"
#include "tests/support/random_match.h"

namespace enfilade {
namespace {

constexpr double kSoakSeconds = 90;

// Returns the shots that were fired.
int SoakOneMatch(uint32_t seed, bool plays_mode = false) {
  RandomMatch match(seed, plays_mode);
  Battle battle(match.model(), seed);
  Invariants invariants;
  Random dice(seed, 0, 0, "soak");
  const float commands_per_tick = dice.Between(0.1F, 1.5F) / match.model()->rules.rate.hertz;
  std::string sent;
  while (battle.seconds() < kSoakSeconds && !battle.state().outcome.ended) {
    std::string command;
    if (dice.Chance(commands_per_tick)) {
      command = match.Command(battle.state());
      battle.Send(command);
      sent += std::to_string(battle.state().tick + 1) + ": " + command + "\n";
    }
    battle.Step();
    const bool teleported = command.starts_with("teleport");
    if (const auto fault = invariants.Check(battle.model(), battle.state(), teleported)) {
      ADD_FAILURE() << "seed " << seed << ", " << *fault << "\n" << match.description() << sent;
      break;
    }
  }
  return battle.Count(v1::Event::kShot);
}

TEST(Soak, RandomMatchesKeepTheirInvariants) {
  const uint32_t matches = 2 * TestSeeds();
  uint32_t fights = 0;
  for (uint32_t seed = 1; seed <= matches; ++seed) fights += SoakOneMatch(seed) > 20 ? 1 : 0;
  EXPECT_GT(fights, matches / 2);
}

TEST(Soak, RandomModesKeepTheirInvariants) {
  int shots = 0;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed)
    shots += SoakOneMatch(seed, /*plays_mode=*/true);
  EXPECT_GT(shots, 20);
}

}  // namespace
}  // namespace enfilade
