// What makes ground dangerous to cross: believed threats, and friends' lines of fire.
#pragma once

#include <array>

#include "core/base/fixed_vector.h"
#include "core/base/float4.h"
#include "core/defs/rules/mind_rules.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

struct Soldier;

// Fire is at its worst up to the first distance, and at its least beyond the second.
inline constexpr float kDeadlyMeters = 25;
inline constexpr float kHarmlessMeters = 80;

// A friend's line of fire, from his eyes to his aim point.
struct Lane {
  Vec3 from{0};
  Vec3 to{0};

  Int4 Holds(const Vec3x4& feet) const;
};

// The danger at four tactical points, one in each SIMD lane. `in_lane` means a friend's Lane.
struct GroundDanger {
  Float4 risk;
  Float4 nearest_threat_meters;
  Int4 in_lane;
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
  GroundDanger Assess(const std::array<PointId, 4>& points) const;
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

  // The threats again, packed to be tested at once. An unused one is infinitely far away.
  Vec3x4 packed_threats_{.y = Splat(kInfinity)};
};

// The risk from a threat at each distance: 1 when it is near, falling to a quarter; or 0 if the
// distance is infinite.
inline Float4 RisksAtRanges(Float4 meters) {
  constexpr float kLeastRisk = 0.25F;
  constexpr float kFallPerMeter = (1 - kLeastRisk) / (kHarmlessMeters - kDeadlyMeters);
  const Float4 risk =
      Min(Max(1 - (meters - kDeadlyMeters) * kFallPerMeter, Splat(kLeastRisk)), Splat(1));
  return meters < kInfinity ? risk : Splat(0);
}
inline float RiskAtRange(float meters) { return RisksAtRanges(Splat(meters))[0]; }

// Whether the exposure table says that `point` can be seen from `onlooker`.
inline bool TableShows(const SectorRanges& row, Vec3 point, Vec3 onlooker) {
  const Vec2 offset = Flat(onlooker - point);
  const uint8_t meters = row[SectorOf(offset)];
  return meters == ExposureRow::kFarthest || LengthSquared(offset) <= Square(meters);
}

using ExposureRows = std::array<const SectorRanges*, 4>;

// TableShows, for four places. `offsets` lead from them to the onlooker.
inline Int4 TablesShow(const ExposureRows& rows, const Vec3x4& offsets) {
  const Int4 sectors = SectorsOf(offsets);
  const Float4 meters =
      __builtin_convertvector(Int4{(*rows[0])[sectors[0]], (*rows[1])[sectors[1]],
                                   (*rows[2])[sectors[2]], (*rows[3])[sectors[3]]},
                              Float4);
  return (meters == float{ExposureRow::kFarthest}) |
         (offsets.FlatLengthsSquared() <= meters * meters);
}

}  // namespace enfilade
