#include "core/mind/beliefs/beliefs.h"

#include <gmock/gmock.h>

namespace enfilade {
namespace {

constexpr TickRate kRate{30};

Percept SeenAt(Track track, float meters) { return {PerceptKind::kSeen, track, {0, 0, meters}}; }

TEST(Beliefs, KeepsTheNearestAndTheTarget) {
  Beliefs beliefs;
  for (Track track = 40; track > 0; --track)
    Believe(SeenAt(track, track), Vec3(0), 40, kRate, 1, beliefs);
  EXPECT_EQ(beliefs.contacts.size(), kMaxContacts);
  EXPECT_NE(beliefs.Find(40), nullptr);
  EXPECT_NE(beliefs.Find(kMaxContacts - 1), nullptr);
  EXPECT_EQ(beliefs.Find(kMaxContacts), nullptr);
}

TEST(Beliefs, ALostContactStaysPutAndGrowsUncertainUntilItIsForgotten) {
  Beliefs beliefs;
  Believe(SeenAt(1, 10), Vec3(0), kNoTrack, kRate, 30, beliefs);
  Believe({PerceptKind::kLostSight, 1}, Vec3(0), kNoTrack, kRate, 31, beliefs);
  const VisionRules vision{.uncertainty_meters_per_second = 1.5F};
  EXPECT_EQ(beliefs.Find(1)->position, Vec3(0, 0, 10));
  EXPECT_FLOAT_EQ(UncertaintyMeters(*beliefs.Find(1), vision, TickRate{30}, 90), 3);
  beliefs.ForgetOlderThan(31);
  EXPECT_EQ(beliefs.Find(1), nullptr);
}

TEST(Beliefs, AnEnemyFoundWhereAHitCameFromGetsTheBlame) {
  Beliefs beliefs;
  Believe({PerceptKind::kShotAt, kNoTrack, {1, 0, 40}, 1.6F, 12}, Vec3(0), kNoTrack, kRate, 1,
          beliefs);
  Believe(SeenAt(1, -30), Vec3(0), kNoTrack, kRate, 2, beliefs);
  EXPECT_EQ(beliefs.last_shooter, kNoTrack);
  Believe(SeenAt(2, 50), Vec3(0), kNoTrack, kRate, 3, beliefs);
  EXPECT_EQ(beliefs.last_shooter, 2);
  EXPECT_EQ(beliefs.Disturbance(0), nullptr);
}

TEST(Beliefs, ASoundMovesALostContactOnlyAsFarAsItMust) {
  Beliefs beliefs;
  Believe(SeenAt(1, 20), Vec3(0), kNoTrack, kRate, 0, beliefs);
  Believe({PerceptKind::kLostSight, 1}, Vec3(0), kNoTrack, kRate, 1, beliefs);
  Believe({PerceptKind::kHeardFire, kNoTrack, {0, 0, 23}, 1.6F, 5}, Vec3(0), 1, kRate, 60, beliefs);
  EXPECT_EQ(beliefs.Find(1)->position, Vec3(0, 0, 20));
  EXPECT_EQ(beliefs.Find(1)->tick, 60);
  Believe({PerceptKind::kHeardFire, kNoTrack, {0, 0, 30}, 1.6F, 5}, Vec3(0), 1, kRate, 150,
          beliefs);
  EXPECT_NEAR(beliefs.Find(1)->position.z, 25, 1e-3);
  EXPECT_EQ(beliefs.Disturbance(0), nullptr);

  Believe({PerceptKind::kHeardFire, kNoTrack, {0, 0, -30}, 1.6F, 5}, Vec3(0), 1, kRate, 160,
          beliefs);
  EXPECT_NE(beliefs.Disturbance(0), nullptr);
}

TEST(Beliefs, AnEnemyWhoWasTakenForDeadCanBeSeenAliveAndDieAgain) {
  Beliefs beliefs;
  Believe({PerceptKind::kSeenDead, 1}, Vec3(0), kNoTrack, kRate, 10, beliefs);
  Believe(SeenAt(1, 10), Vec3(0), kNoTrack, kRate, 20, beliefs);
  EXPECT_TRUE(beliefs.deaths.empty());
  Believe({PerceptKind::kSeenDead, 1}, Vec3(0), kNoTrack, kRate, 30, beliefs);
  EXPECT_FALSE(BelieveReport({.track = 1, .tick = 25}, Vec3(0), kNoTrack, 35, beliefs));
}

}  // namespace
}  // namespace enfilade
