#include "server/tools/report/series.h"

#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/system/thread_pool.h"
#include "server/tools/report/comparison.h"
#include "server/tools/report/conduct.h"
#include "server/tools/report/statistics.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

v1::SeriesReport DemoDuel(const char* blue) {
  ThreadPool pool(0);
  const auto model = ModelFromYaml(absl::StrFormat(R"(
level: demo
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns:
  - {faction: red, at: [-50, 0, 0], radius: 5, count: 8, squad_size: 4, advance_to: [50, 0, 0]}
  - {faction: blue, archetype: %s, at: [50, 0, 0], radius: 5, count: 8, squad_size: 4, advance_to: [-50, 0, 0]})",
                                                   blue));
  return SummarizeSeries(
      PlaySeries(model, {.seeds = static_cast<int>(2 * TestSeeds())}, pool, nullptr));
}

TEST(Series, RiflemenBeatChargers) {
  const v1::SeriesReport report = DemoDuel("charger");
  EXPECT_TRUE(report.sides_swapped());
  EXPECT_GE(report.factions().at("red").win_rate().value(), 0.8);
}

TEST(Series, RiflemenFinishTheirFightsInGoodOrder) {
  const v1::SeriesReport report = DemoDuel("rifleman");
  EXPECT_GE(report.ended().value(), 0.9);
  EXPECT_LT(report.conduct().stuck_share(), 0.005);
  EXPECT_LT(report.conduct().overlapping_share(), 0.005);
  EXPECT_LT(report.conduct().friendly_fire_share(), 0.02);
  EXPECT_LT(report.conduct().reversals_per_minute(), 2);
  EXPECT_GT(report.conduct().in_cover_under_fire_share(), 0.5);
}

TEST(Series, GivesWilsonsInterval) {
  EXPECT_NEAR(RateOf(81, 263).low(), 0.2553, 1e-4);
  EXPECT_NEAR(RateOf(81, 263).high(), 0.3662, 1e-4);
  EXPECT_EQ(RateOf(0, 20).low(), 0);
  EXPECT_GT(DifferenceOf(RateOf(10, 100), RateOf(40, 100)).low(), 0);
  EXPECT_LT(DifferenceOf(RateOf(5, 10), RateOf(6, 10)).low(), 0);
}

TEST(Series, GivesStudentsInterval) {
  EXPECT_NEAR(MeanOf(std::vector<double>{1, 2, 3}).low(), -0.4841, 1e-3);
  EXPECT_NEAR(MeanOf(std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}).high(), 7.6659, 1e-3);
  EXPECT_FALSE(MeanOf(std::vector<double>{4}).has_low());
}

v1::ConductReport ConductOf(Battle battle, double seconds) {
  ConductMeter meter;
  battle.RunUntil(
      [&] {
        meter.Observe(battle.model(), battle.state());
        return false;
      },
      seconds);
  return meter.counts().Report(battle.model().rules.rate);
}

TEST(Conduct, NoticesPacingIdlingAndBeingStuck) {
  const v1::ConductReport pacing = ConductOf(Battle::OnFlatGround(R"(
patrol_paths: {beat: {points: [[0, 0, 0], [23, 0, 0]]}}
spawns: [{faction: red, at: [0, 0, 0], patrol_path: beat, skill_params: {patrol: {run: true}}}])"),
                                             120);
  EXPECT_NEAR(pacing.reversals_per_minute(), 12, 1.5);

  const v1::ConductReport idling = ConductOf(Battle::OnFlatGround(R"(
spawns: [{faction: red, at: [0, 0, 0]}, {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 9]}])"),
                                             9);
  EXPECT_EQ(idling.idle_under_fire_share(), 1);

  // An enemy in the only door does not yield.
  const Mesh door = GroundWith({{{-50, 0, -0.2}, {-0.6, 3, 0.2}}, {{0.6, 0, -0.2}, {50, 3, 0.2}}});
  const v1::ConductReport stuck = ConductOf(Battle::On(door, R"(
archetypes: {dummy: {character_class: wide}}
character_classes: {wide: {radius: 0.4}}
spawns:
  - {faction: red, archetype: dummy, at: [0, 0, -3], advance_to: [0, 0, 10]}
  - {faction: blue, archetype: dummy, at: [0, 0, 0]})"),
                                            8);
  EXPECT_GT(stuck.stuck_share(), 0.5);
}

}  // namespace
}  // namespace enfilade
