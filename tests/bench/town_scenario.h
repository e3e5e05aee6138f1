// The benchmark's scenario. It is fixed, so that figures from different releases compare.
#pragma once

#include <memory>
#include <string>

#include "core/sim/model.h"

namespace enfilade {

// How far from the middle of the town the squads stand.
inline constexpr float kHalfTownMeters = 245;

// Standard riflemen in squads of five, who respawn after 1 s. Pairs of hostile squads are
// scattered over the whole town, 25 to 40 m apart and in sight of each other, and each is ordered
// to the other's place. `soldiers` is a multiple of ten.
std::shared_ptr<const Model> TownBattle(int soldiers, float half_meters = kHalfTownMeters);

// As a scenario file. Each `layout` scatters the squads differently, and TownBattle has number 0.
std::string TownBattleYaml(int soldiers, float half_meters, uint32_t layout);

}  // namespace enfilade
