// Picks a nearby place to fight from in the open.
#pragma once

#include <optional>

#include "core/level/navmesh.h"
#include "core/mind/beliefs.h"

namespace enfilade {

struct Soldier;

// Whether the soldier is too far from its target, or too near an enemy or a friend.
bool IsBadlyPlaced(const Soldier& soldier, const Contact& target);

// The best place that a straight walk reaches, or nothing if none clearly beats the present one.
std::optional<NavPoint> BetterPlace(const Soldier& soldier, const Contact& target,
                                    float reach_meters);

}  // namespace enfilade
