#include "core/mind/navigation/danger.h"

#include <algorithm>

#include "core/base/keep_least.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// A contact counts as this much farther away for each second since it was perceived.
constexpr float kMetersPerStaleSecond = 8;
constexpr float kLaneSearchMeters = 20;
constexpr float kLaneHalfWidthMeters = 1.2F;

// Fire is at its worst up to the first distance, and falls to the least share at the second.
constexpr float kDeadlyMeters = 25;
constexpr float kHarmlessMeters = 80;
constexpr float kLeastRisk = 0.25F;

}  // namespace

float RiskAtRange(float meters) {
  constexpr float kSharePerMeter = 1 / (kHarmlessMeters - kDeadlyMeters);
  return Lerp(1, kLeastRisk, Clamp01((meters - kDeadlyMeters) * kSharePerMeter));
}

bool Lane::Holds(Vec3 feet) const {
  const float share = NearestShare(Flat(from), Flat(to), Flat(feet));
  const Vec3 nearest = from + (to - from) * share;
  return share > 0 && DistanceSquared(Flat(nearest), Flat(feet)) < Square(kLaneHalfWidthMeters) &&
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
  for (int i = 0; i < threats_.size(); ++i) packed_threats_.Set(i, threats_[i]);
}

void Danger::GatherLanes() {
  FixedVector<float, 4> keys;
  soldier_.blackboard.ForEachNear(
      soldier_.position(), kLaneSearchMeters, [&](const Teammate& teammate) {
        if (teammate.slot == soldier_.self.slot || !teammate.announcement.aiming) return;
        const Lane lane{Raised(teammate.at.position, kBakedEyeMeters),
                        teammate.announcement.aim_point};
        KeepLeast(DistanceSquared(teammate.at.position, soldier_.position()), lane, keys, lanes_);
      });
  for (int i = 0; i < lanes_.size(); ++i) {
    const Vec3 span = lanes_[i].to - lanes_[i].from;
    lane_starts_.Set(i, lanes_[i].from);
    lane_spans_.Set(i, span);
    lane_bounds_[i] = Square(kLaneHalfWidthMeters) * LengthSquared(Flat(span));
  }
}

// Does TableShows for every threat at once. Searches call this for each point, so it is written
// without branches.
float Danger::RiskAt(PointId point) const {
  const Vec3& feet = terrain_[point].at.position;
  if (mode_ != RiskMode::kTable) return ExactRiskAt(feet);
  const Vec3x4 offsets = packed_threats_ - feet;
  const Int4 sectors = SectorsOf(offsets);
  const auto& row = terrain_.StandingExposure(point);
  const Float4 seen_from =
      __builtin_convertvector(Int4{row[sectors[0]], row[sectors[1]], row[sectors[2]], 0}, Float4);
  const Int4 seen = (seen_from == float{ExposureRow::kFarthest}) |
                    (offsets.FlatLengthsSquared() <= seen_from * seen_from);
  const float nearest_squared = LeastOf(seen ? offsets.LengthsSquared() : Splat(kInfinity));
  return RiskAtRange(std::sqrt(nearest_squared)) * static_cast<float>(nearest_squared < kInfinity);
}

float Danger::ExactRiskAt(Vec3 feet) const {
  float risk = 0;
  for (const Vec3 threat : threats_) {
    const float its_risk = RiskAtRange(Distance(feet, threat));
    if (its_risk > risk && IsSeenExactlyBy(threat, feet)) risk = its_risk;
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

float Danger::KeepOffMeters() const {
  return std::min(soldier_.behavior.enemy_repel_meters,
                  NearestThreatMeters(soldier_.position()) - 1);
}

bool Danger::IsInLane(const Vec3& feet) const {
  // A quick test first, since nearly every point is far to one side of every lane.
  const Vec3x4 offsets = lane_starts_ - feet;
  const Float4 aside = lane_spans_.x * offsets.z - lane_spans_.z * offsets.x;
  if (!AnyOf(aside * aside <= lane_bounds_)) return false;
  return std::ranges::any_of(lanes_, [&](const Lane& lane) { return lane.Holds(feet); });
}

}  // namespace enfilade
