// Finds the best place in reach to fight from.
#pragma once

#include <vector>

#include "core/mind/navigation/workspace.h"
#include "core/mind/positions/position_scores.h"

namespace enfilade {

struct PlaceAndWay {
  PositionCandidate place;
  std::vector<NavPoint> way;  // Empty unless the search has found it already.
};

// It changes nothing, so it can be run just for an explanation.
PlaceAndWay BestPosition(const Soldier& soldier, const Contact& target, FightMood mood);

// Whether it took its present position too lately to leave it for a better.
bool IsInHoldTime(const Soldier& soldier);

}  // namespace enfilade
