// Where the two sides start on a level that comes with no scenario.
#pragma once

#include <array>

#include <absl/status/statusor.h>

#include "core/level/level.h"

namespace enfilade {

// Two spots with room for a dozen soldiers each, at far ends of the island by travel.
absl::StatusOr<std::array<NavPoint, 2>> FarEnds(const Level& level, int island);

}  // namespace enfilade
