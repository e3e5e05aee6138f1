// Finds the cover from which to fight several enemies at once, by a forecast of the hits that it
// would cost.
#pragma once

#include "core/mind/state/combat_state.h"

namespace enfilade {

struct Soldier;

// firefight_definitions.proto explains each.
struct PostSettings {
  float range_meters = 0;
  float shot_weight = 0;
  float flanked_shots = 0;
  float shots_per_second = 0;
  float closest_meters = 0;
};

// The cover that it holds, unless another is clearly better. No place, if it would do better to
// fight where it stands.
Place FindFightingPost(const Soldier& soldier, const PostSettings& settings, CoverId shunned);

// Whether it is at its cover, hidden or showing itself.
bool IsAtPost(const Position& position, Vec3 feet, bool under_way);

}  // namespace enfilade
