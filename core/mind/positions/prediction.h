// Where a lost contact may be by now.
//
// The prediction spreads over the tactical graph from the last known position, at the contact's
// speed. A point that the hunter or a friend can see is dropped, and nothing spreads through it.
#pragma once

#include <optional>

#include "core/level/tactical/terrain.h"
#include "core/mind/state/combat_state.h"

namespace enfilade {

struct Contact;
struct Soldier;

Prediction BeginPrediction(const Soldier& soldier, const Contact& quarry);

// Spreads the prediction as far as `reach_meters` of travel, and drops the points in view.
void UpdatePrediction(const Soldier& soldier, float reach_meters, Prediction& prediction);

// The point most worth a look: near, the way the quarry was heading, and not where a friend is
// already going. Nothing if every point has been dropped.
std::optional<PointId> PickPredictedPoint(const Soldier& soldier, const Contact& quarry,
                                          const Prediction& prediction);

// Drops a point that the hunter has reached, or cannot reach.
void RuleOut(PointId point, Prediction& prediction);

}  // namespace enfilade
