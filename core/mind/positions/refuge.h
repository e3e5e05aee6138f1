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

  // The nearest to `position` of all the threats that the soldier knows of.
  std::optional<Vec3> NearestThreat(Vec3 position) const;

  // Why the place is no refuge, or empty if it is one. The way there is not considered.
  std::string_view FaultOf(Vec3 place) const;

  // Whether going there passes too near an enemy. A soldier who starts too near may still leave.
  bool IsTooNearOnTheWay(Vec3 point) const;

  // The best of the designer's flee points or, failing those, of the tactical points. During an
  // explanation, each point that was tried is recorded.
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
