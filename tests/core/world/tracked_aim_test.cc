#include <cmath>
#include <cstdio>
#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/trig.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

// One soldier who fires at a puppet, from where it stands.
struct Drill {
  float meters = 20;
  bool strafes = false;  // At a run, turning back every half second or so.
  bool crouches = false;
  int hertz = 30;
  std::string difficulty = "regular";

  Battle Begin(uint32_t seed) const {
    return Battle::OnFlatGround(absl::StrFormat(R"(
tick_rate: %d
weapon_skills: {assault_rifle: {aim: tracked}}
archetypes: {player: {health: 1000000}}
spawns:
  - {name: a, faction: red, at: [0, 0, -30], skills: [open_combat], combat_behavior: standing,
     difficulty: %s, advance_to: [0, 0, -29.9]})",
                                                hertz, difficulty),
                                seed);
  }

  void Step(Battle& battle) const {
    constexpr double kLegSeconds = 0.6;
    const double legs = battle.SecondsAt(battle.state().tick + 1) / kLegSeconds;
    const double speed = !strafes ? 0 : static_cast<int>(legs) % 2 == 0 ? 4.5 : -4.5;
    const double x = speed * kLegSeconds * (legs - std::floor(legs) - 0.5);
    battle.Send(absl::StrFormat(
        "set_puppet {name: 't' faction: 'blue' at {x: %f z: %f} velocity {x: %f} crouch: %s}", x,
        meters - 30, speed, crouches ? "true" : "false"));
    battle.Step();
  }

  double HitRate() const {
    double hits = 0;
    double shots = 0;
    for (uint32_t seed = 1; seed <= 12; ++seed) {
      Battle battle = Begin(seed);
      while (battle.seconds() < 40) Step(battle);
      hits += battle.Count(v1::Event::kDamaged);
      shots += battle.Count(v1::Event::kShot);
    }
    std::printf("%g m%s%s, %d Hz, %s: %.0f%% of %.0f shots hit\n", meters,
                strafes ? ", strafing" : "", crouches ? ", crouching" : "", hertz,
                difficulty.c_str(), 100 * hits / shots, shots);
    return hits / shots;
  }
};

TEST(TrackedAim, HitsLessWithRangeWithStrafingAndWithASmallerSilhouette) {
  const double usual = Drill{}.HitRate();
  const double far = Drill{.meters = 40}.HitRate();
  EXPECT_GT(Drill{.meters = 10}.HitRate(), usual + 0.05);
  EXPECT_LT(far, usual - 0.1);
  EXPECT_LT(Drill{.strafes = true}.HitRate(), usual - 0.2);
  EXPECT_LT((Drill{.meters = 40, .crouches = true}.HitRate()), far - 0.04);
  EXPECT_GT((Drill{.meters = 40, .difficulty = "elite"}.HitRate()), far);
}

TEST(TrackedAim, HitsAsOftenAtAnyTickRate) {
  for (Drill drill : {Drill{.meters = 40}, Drill{.strafes = true}}) {
    drill.hertz = 20;
    const double slow = drill.HitRate();
    drill.hertz = 128;
    EXPECT_NEAR(slow / drill.HitRate(), 1, 0.1);
  }
}

TEST(TrackedAim, LagsOvershootsAndSettlesAndEveryBulletGoesAlongTheView) {
  Battle battle = Battle::OnFlatGround(R"(
weapons: {assault-rifle-b: {spread: 0, bloom: {per_shot: 0}}}
weapon_skills: {assault_rifle: {aim: tracked, tracking: {first_error: 0, steady_error: 0}}}
visions: {standard: {ambient: {direct: {horizontal_angle: 120}}}}
spawns:
  - {name: a, faction: red, at: [0, 0, 0], facing: 330, skills: [open_combat], combat_behavior: standing}
  - {faction: blue, archetype: dummy, invulnerable: true, at: [0, 0, 20]})");
  ASSERT_TRUE(battle.RunUntil([&] { return !battle.TargetOf("a").empty(); }, 3));
  const auto off = [&] { return TurnDegrees(0, battle["a"].facing_degrees); };
  EXPECT_LT(off(), -28);
  float farthest = -30;
  for (int tick = 0; tick < 60; ++tick) {
    const int before = battle.Count(v1::Event::kShot);
    battle.Step();
    farthest = std::max(farthest, off());
    if (battle.Count(v1::Event::kShot) == before) continue;
    const v1::Shot shot = battle.Events(v1::Event::kShot).back().shot();
    EXPECT_NEAR(TurnDegrees(0, FacingOf({shot.to().x(), shot.to().z()})), off(), 0.05);
  }
  EXPECT_THAT(farthest, testing::AllOf(testing::Gt(0.5), testing::Lt(6)));
  EXPECT_NEAR(off(), 0, 0.05);
  EXPECT_GT(battle.Count(v1::Event::kShot), 2);
}

TEST(TrackedAim, DoesTheTablesDamageToAPlayer) {
  const Drill drill{.meters = 10};
  Battle battle = drill.Begin(1);
  while (battle.seconds() < 5) drill.Step(battle);
  EXPECT_EQ(battle.Events(v1::Event::kDamaged).at(0).damaged().amount(), 20);
}

}  // namespace
}  // namespace enfilade
