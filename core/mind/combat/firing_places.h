// The places from which a hidden threat could shoot back.
#pragma once

#include "core/base/fixed_vector.h"
#include "core/base/vec.h"

namespace enfilade {

struct Soldier;

using FiringPlaces = FixedVector<Vec3, 4>;

// Where the head of an enemy hidden near `threat` would appear if he came out to fire at this
// soldier. The nearest to him come first, and of several on one bearing only the first is kept.
// Empty if there is nowhere to hide there, since he must then have left.
FiringPlaces FindFiringPlaces(const Soldier& soldier, Vec3 threat, float spread_meters);

}  // namespace enfilade
