// What makes a server fair on a real network: lag compensation and pacing.
#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

// The shooter aims at what it was last shown. Snapshots take 3 ticks to come, and inputs 3 to go.
std::string WhomALateShotHits(bool compensated) {
  Rig rig(absl::StrFormat(R"(
level: range
tick_rate: 40
lag_compensation: %s
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [0, 0, 0]}, {faction: blue, at: [-4, 0, 9]}])",
                          compensated ? "true" : "false"));
  RigClient& shooter = rig.Play("shooter", "red");
  RigClient& runner = rig.Play("runner", "blue");
  const auto run = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      SendText<v1::PlayRequest>(runner, "inputs {move_x: 1}");
      rig.Run(1);
    }
  };
  run(30);
  const v1::Vec3 shown = Named(shooter, "runner")->position();
  const v1::Vec3 own = shooter.me().position();
  const std::string shot = absl::StrFormat(
      "inputs {fire: true aim: true facing: %f pitch: -2 shown_tick: %d}",
      FacingOf(Vec2(shown.x() - own.x(), shown.z() - own.z())), shooter.snapshot().tick());
  run(6);
  SendText<v1::PlayRequest>(shooter, shot);
  run(1);
  const auto fired = std::ranges::find_if(shooter.events, &v1::Event::has_shot);
  return fired == shooter.events.end() ? "no shot was fired" : fired->shot().hit();
}

TEST(FairPlay, At150MillisecondsAShotHitsWhatWasShownOnlyWithCompensation) {
  EXPECT_EQ(WhomALateShotHits(true), "runner");
  EXPECT_EQ(WhomALateShotHits(false), "");
}

TEST(FairPlay, TenInputsATickMoveNobodyFaster) {
  Rig rig(kOpenField);
  RigClient& honest = rig.Play("honest", "red");
  RigClient& eager = rig.Play("eager", "blue");
  rig.Run(1);
  const double gap = honest.me().position().x() - eager.me().position().x();
  for (int tick = 0; tick < 60; ++tick) {
    SendText<v1::PlayRequest>(honest, "inputs {move_x: 1}");
    for (int copy = 0; copy < 10; ++copy) SendText<v1::PlayRequest>(eager, "inputs {move_x: 1}");
    rig.Run(1);
  }
  EXPECT_GT(honest.me().position().x(), 5);
  EXPECT_NEAR(honest.me().position().x() - eager.me().position().x(), gap, 0.02);
}

}  // namespace
}  // namespace enfilade
