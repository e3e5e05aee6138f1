#include "core/world/weapons/accuracy.h"

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

AccuracyRules AssaultRifleAccuracy() {
  const Battle battle = Battle::OnFlatGround("spawns: [{name: a, faction: red, at: [0, 0, 0]}]");
  return WeaponSkillOf(battle.model().rules, battle.GunOf("a"))->accuracy;
}

TEST(Accuracy, GivesTheWorkedValues) {
  const AccuracyRules rules = AssaultRifleAccuracy();
  EXPECT_NEAR(ChanceToHit(rules, {6, Motion::kStill}), 0.8, 1e-5);
  EXPECT_NEAR(ChanceToHit(rules, {25, Motion::kRunning}), 0.415, 1e-5);
  EXPECT_NEAR(ChanceToHit(rules, {45, Motion::kRolling}), 0.175, 1e-5);
  EXPECT_NEAR(
      ChanceToHit(rules, {.distance_meters = 10, .cover_ramp = RampAfter(rules.cover_ramp, 1.75F)}),
      0.275, 1e-5);
}

TEST(Accuracy, IsFlatOutsideTheCurveAndHalvedByRunning) {
  const AccuracyRules rules = AssaultRifleAccuracy();
  EXPECT_NEAR(ChanceToHit(rules, {1}), 1.0, 1e-5);
  EXPECT_NEAR(ChanceToHit(rules, {150}), 0.1, 1e-5);
  EXPECT_NEAR(ChanceToHit(rules, {.distance_meters = 6, .shooter_running = true}), 0.4, 1e-5);
  EXPECT_EQ(RampAfter(rules.cover_ramp, 0), 0);
  EXPECT_EQ(RampAfter(rules.cover_ramp, 9), 1);
}

double HitShare(const Battle& battle) {
  const ScoreView red = ViewMatch(battle.model(), battle.state()).scores[battle["a"].faction];
  EXPECT_GT(red.shots, 1500);
  return static_cast<double>(red.hits) / static_cast<double>(red.shots);
}

TEST(Accuracy, MeasuredHitRatesAgreeWithTheFormula) {
  for (const auto& [meters, chance] : {std::pair(6, 0.8), {16, 0.5}, {25, 0.45}, {39, 0.31}}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
spawns:
  - {name: a, faction: red, at: [0, 0, 0], combat_behavior: standing}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, %d]})",
                                                         meters));
    battle.RunSeconds(900);
    EXPECT_NEAR(HitShare(battle), chance, 0.03) << meters << " m";
  }
}

TEST(Accuracy, ARunningTargetIsHitAtItsOwnRateAtAnyTickRate) {
  for (const int hertz : {10, 30}) {
    Battle battle = Battle::OnFlatGround(absl::StrFormat(R"(
tick_rate: %d
patrol_paths: {across: {points: [[-8, 0, 16], [8, 0, 16]]}}
weapon_skills: {assault_rifle: {accuracy_running: 0.5}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], combat_behavior: standing}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 16], skills: [patrol],
     patrol_path: across, skill_params: {patrol: {run: true}}})",
                                                         hertz));
    battle.RunSeconds(900);
    EXPECT_NEAR(HitShare(battle), 0.4 * 0.5 + 0.1, 0.035) << hertz << " Hz";
  }
}

}  // namespace
}  // namespace enfilade
