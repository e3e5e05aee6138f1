// Where a lost contact may be by now.
//
// The prediction spreads over the tactical graph from the last known position, at the contact's
// speed. A point that the hunter or a friend can see is dropped, and nothing spreads through it.
#pragma once

#include <optional>
#include <vector>

#include "core/base/fields.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

struct Contact;
struct Soldier;

struct PredictedPoint {
  PointId point = kNoPoint;
  float meters = 0;      // Of travel from the last known position.
  bool reached = false;  // The contact has had the time to get there.
  bool dropped = false;

  bool possible() const { return reached && !dropped; }

  ENFILADE_FIELDS(PredictedPoint, (1, point), (2, meters), (3, reached), (4, dropped));
};

struct Prediction {
  std::vector<PredictedPoint> points;

  bool IsPossible(PointId point) const;
  void Drop(PointId point);

  ENFILADE_FIELDS(Prediction, (1, points));
};

Prediction BeginPrediction(const Soldier& soldier, const Contact& quarry);

// Spreads it as far as `reach_meters` of travel, and drops what is in view.
void UpdatePrediction(const Soldier& soldier, float reach_meters, Prediction& prediction);

// The point most worth a look: near, the way the quarry was heading, and not where a friend is
// already going. Nothing if every point has been dropped.
std::optional<PointId> PickPredictedPoint(const Soldier& soldier, const Contact& quarry,
                                          const Prediction& prediction);

}  // namespace enfilade
