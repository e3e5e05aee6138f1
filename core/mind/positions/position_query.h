// Finds the best place by a caller's own filters and weights, with the scorer of combat positions.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/mind/soldier/soldier.h"

namespace enfilade {

struct PositionQuery {
  BehaviorRules weights;
  Vec3 center{0};
  float within_meters = 0;
  std::vector<Vec3> hidden_from;  // Positions of feet, as in `in_view_of`.
  std::vector<Vec3> in_view_of;
  bool crouching = false;      // Whether it is enough to be hidden while crouching.
  float keep_away_meters = 0;  // From every contact.
};

// The weights, by the names of their terms in an explanation.
struct NamedWeight {
  std::string_view name;
  float BehaviorRules::* weight;
};
std::span<const NamedWeight> NamedWeights();

// During an explanation, each place that was tried is recorded.
std::optional<PositionRecord> FindBestPosition(const Soldier& soldier, const PositionQuery& query);

}  // namespace enfilade
