#include "core/mind/danger.h"

#include <algorithm>

#include "core/base/keep_least.h"
#include "core/mind/soldier.h"

namespace enfilade {
namespace {

// A contact counts as this much farther away for each second since it was perceived.
constexpr float kMetersPerStaleSecond = 8;
constexpr float kLaneSearchMeters = 20;

// Fire is at its worst up to the first distance, and falls to the least share at the second.
constexpr float kDeadlyMeters = 25;
constexpr float kHarmlessMeters = 80;
constexpr float kLeastRisk = 0.25F;

}  // namespace

float RiskAtRange(float meters) {
  return Lerp(1, kLeastRisk, Clamp01((meters - kDeadlyMeters) / (kHarmlessMeters - kDeadlyMeters)));
}

bool Lane::Holds(Vec3 feet) const {
  constexpr float kHalfWidthMeters = 1.2F;
  const Vec2 along = Flat(to - from);
  // Nearly all are far to one side.
  if (Square(Cross(along, Flat(feet - from))) > Square(kHalfWidthMeters) * LengthSquared(along))
    return false;
  const float share = NearestShare(Flat(from), Flat(to), Flat(feet));
  const Vec3 nearest = from + (to - from) * share;
  return share > 0 && DistanceSquared(Flat(nearest), Flat(feet)) < Square(kHalfWidthMeters) &&
         std::abs(nearest.y - feet.y - 1) < 1.5F;
}

Danger::Danger(const Soldier& soldier, RiskMode mode)
    : soldier_(soldier), terrain_(soldier.terrain()), mode_(mode) {
  GatherThreats();
  GatherLanes();
}

void Danger::GatherThreats() {
  FixedVector<float, 3> keys;
  for (const Contact& contact : soldier_.mind.beliefs.contacts) {
    const float meters = Distance(contact.position, soldier_.position());
    if (contact.track == kNoTrack && contact.source == Source::kHeard && meters > kHarmlessMeters)
      continue;
    const float stale_seconds = soldier_.rate().Seconds(soldier_.now() - contact.tick);
    const float key = meters + kMetersPerStaleSecond * stale_seconds;
    KeepLeast(&contact == soldier_.target ? -1 : key, contact.position, keys, threats_);
  }
}

void Danger::GatherLanes() {
  FixedVector<float, 4> keys;
  soldier_.board.ForEachNear(soldier_.position(), kLaneSearchMeters, [&](const Teammate& teammate) {
    if (teammate.slot == soldier_.self.slot || !teammate.notice.aiming) return;
    const Lane lane{Raised(teammate.at.position, kBakedEyeMeters), teammate.notice.aim_point};
    KeepLeast(DistanceSquared(teammate.at.position, soldier_.position()), lane, keys, lanes_);
  });
}

float Danger::RiskAt(PointId point) const {
  const Vec3 feet = terrain_[point].at.position;
  float risk = 0;
  for (const Vec3 threat : threats_) {
    const bool seen = mode_ == RiskMode::kTable
                          ? TableShows(terrain_.ExposureOf(point).standing, feet, threat)
                          : IsSeenExactlyBy(threat, feet);
    if (!seen) continue;
    if (DistanceSquared(feet, threat) <= Square(kDeadlyMeters)) return 1;
    risk = std::max(risk, RiskAtRange(Distance(feet, threat)));
  }
  return risk;
}

bool Danger::IsSeenExactly(Vec3 feet) const {
  return std::ranges::any_of(threats_, [&](Vec3 threat) { return IsSeenExactlyBy(threat, feet); });
}

// The threat may step to either side, as far as the walls let it.
bool Danger::IsSeenExactlyBy(Vec3 threat, Vec3 feet) const {
  const Vec3 eye = Raised(threat, kBakedEyeMeters);
  const Vec3 head = Raised(feet, kBakedHeadMeters);
  if (soldier_.IsClear(eye, head)) return true;
  const float step_meters = soldier_.behavior.threat_movement_meters;
  if (step_meters == 0) return false;
  const Vec3 aside = Lift(Perpendicular(Normalized(Flat(feet - threat)))) * step_meters;
  return std::ranges::any_of(std::array{eye + aside, eye - aside}, [&](Vec3 moved) {
    return soldier_.IsClear(moved, head) && soldier_.IsClear(eye, moved);
  });
}

float Danger::NearestThreatMeters(Vec3 position) const {
  float least = kInfinity;
  for (const Vec3 threat : threats_) least = std::min(least, DistanceSquared(threat, position));
  return std::sqrt(least);
}

float Danger::KeepOffMeters() const {
  return std::min(soldier_.behavior.enemy_repel_meters,
                  NearestThreatMeters(soldier_.position()) - 1);
}

bool Danger::IsInLane(Vec3 feet) const {
  return std::ranges::any_of(lanes_, [&](const Lane& lane) { return lane.Holds(feet); });
}

}  // namespace enfilade
