// The places from which a hidden threat could shoot back.
#pragma once

#include "core/base/fixed_vector.h"
#include "core/base/vec.h"

namespace enfilade {

struct Soldier;

using FiringPlaces = FixedVector<Vec3, 4>;

// Where a head would appear, of someone who is hidden about there and comes out to fire at this
// soldier. The nearest to him come first, and of several on one bearing only the first is kept.
// There are none if there is nowhere to hide, for then he has gone.
FiringPlaces FindFiringPlaces(const Soldier& soldier, Vec3 threat, float spread_meters);

}  // namespace enfilade
