// Places to flee to.
#pragma once

#include <optional>

#include "core/agent/percept.h"
#include "core/base/fixed_vector.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

struct Soldier;

class RefugeSearch {
 public:
  RefugeSearch(const Soldier& soldier, float radius_meters, float keep_away_meters);

  // The nearest of all that it knows of.
  std::optional<Vec3> NearestThreat(Vec3 position) const;

  // Why one cannot stay there, or empty. It takes no notice of the way.
  std::string_view FaultOf(Vec3 place) const;

  // Whether to go there would bring it too near an enemy. One who starts too near may still leave.
  bool IsTooNearOnTheWay(Vec3 point) const;

  // The best of the designer's flee points or, failing those, of the tactical points. When someone
  // asks why, each that was tried is recorded.
  std::optional<NavPoint> Find() const;

 private:
  float MetersToThreat(Vec3 position) const;
  std::optional<NavPoint> BestOfCandidates(PointId start) const;

  const Soldier& soldier_;
  const float radius_meters_;
  const float keep_away_meters_;
  FixedVector<Vec3, kMaxContacts> threats_;
};

}  // namespace enfilade
