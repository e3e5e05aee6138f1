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

}  // namespace

Int4 Lane::Holds(const Vec3x4& feet) const {
  const Vec3 span = to - from;
  const Vec3x4 offsets = feet - from;
  const Float4 share =
      Min((offsets.x * span.x + offsets.z * span.z) / std::max(LengthSquared(Flat(span)), 1e-6F),
          Splat(1));
  const Vec3x4 aside{offsets.x - share * span.x, offsets.y - share * span.y,
                     offsets.z - share * span.z};
  return (share > 0) & (aside.FlatLengthsSquared() < Square(kLaneHalfWidthMeters)) &
         (Abs(aside.y + 1) < 1.5F);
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
}

float Danger::RiskAt(PointId point) const { return Assess({point, point, point, point}).risk[0]; }

// Searches call this for every point, so it has next to no branches.
GroundDanger Danger::Assess(const std::array<PointId, 4>& points) const {
  const auto& [a, b, c, d] = points;
  const Vec3x4 feet = Vec3x4::Of(terrain_[a].at.position, terrain_[b].at.position,
                                 terrain_[c].at.position, terrain_[d].at.position);
  const ExposureRows rows = {&terrain_.StandingExposure(a), &terrain_.StandingExposure(b),
                             &terrain_.StandingExposure(c), &terrain_.StandingExposure(d)};
  Float4 nearest = Splat(kInfinity);
  Float4 nearest_onlooker = Splat(kInfinity);
  for (const Vec3& threat : threats_) {
    const Vec3x4 offsets = threat - feet;
    nearest = Min(nearest, offsets.LengthsSquared());
    nearest_onlooker = TablesShow(rows, offsets) ? Min(nearest_onlooker, offsets.LengthsSquared())
                                                 : nearest_onlooker;
  }
  GroundDanger ground{RisksAtRanges(Sqrt(nearest_onlooker)), Sqrt(nearest), Int4{}};
  if (mode_ == RiskMode::kExact) {
    for (int lane = 0; lane < 4; ++lane) {
      const bool repeated = lane > 0 && points[lane] == points[lane - 1];
      ground.risk[lane] =
          repeated ? ground.risk[lane - 1] : ExactRiskAt(terrain_[points[lane]].at.position);
    }
  }
  for (const Lane& lane : lanes_) ground.in_lane |= lane.Holds(feet);
  return ground;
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
  return std::ranges::any_of(
      lanes_, [&](const Lane& lane) { return lane.Holds(Vec3x4::All(feet))[0] != 0; });
}

}  // namespace enfilade
