// What makes ground dangerous to cross: believed threats, and friends' lines of fire.
#pragma once

#include "core/base/fixed_vector.h"
#include "core/base/float4.h"
#include "core/defs/rules/mind_rules.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

struct Soldier;

struct Lane {
  Vec3 from{0};
  Vec3 to{0};

  bool Holds(Vec3 feet) const;
};

class Danger {
 public:
  // Takes the target, the two freshest and nearest other contacts, and the nearest friends' lanes.
  Danger(const Soldier& soldier, RiskMode mode);

  // The positions of the threats' feet. The target, if there is one, comes first.
  const FixedVector<Vec3, 3>& threats() const { return threats_; }
  RiskMode mode() const { return mode_; }

  // From 0, for hidden, to 1, for seen by a threat near enough to hit.
  float RiskAt(PointId point) const;
  bool IsSeenExactly(Vec3 feet) const;

  float NearestThreatMeters(const Vec3& position) const {
    return std::sqrt(LeastOf((packed_threats_ - position).LengthsSquared()));
  }
  // How near a route may pass a threat. One who starts too near may still leave.
  float KeepOffMeters() const;
  bool IsInLane(const Vec3& feet) const;

 private:
  float ExactRiskAt(Vec3 feet) const;
  bool IsSeenExactlyBy(Vec3 threat, Vec3 feet) const;
  void GatherThreats();
  void GatherLanes();

  const Soldier& soldier_;
  const Terrain& terrain_;
  const RiskMode mode_;
  FixedVector<Vec3, 3> threats_;
  FixedVector<Lane, 4> lanes_;

  // The threats and lanes again, packed to be tested four at once. An unused threat is infinitely
  // far away, and an unused lane has a negative width.
  Vec3x4 packed_threats_{.y = Splat(kInfinity)};
  Vec3x4 lane_starts_;
  Vec3x4 lane_spans_;
  Float4 lane_bounds_ = Splat(-1);
};

// The risk from a threat at this distance: 1 when it is near, falling to a quarter.
float RiskAtRange(float meters);

// Whether the exposure table says that `point` can be seen from `onlooker`.
inline bool TableShows(const SectorRanges& row, Vec3 point, Vec3 onlooker) {
  const Vec2 offset = Flat(onlooker - point);
  const uint8_t meters = row[SectorOf(offset)];
  return meters == ExposureRow::kFarthest || LengthSquared(offset) <= Square(meters);
}

}  // namespace enfilade
