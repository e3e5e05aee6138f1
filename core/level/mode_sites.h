// Where a mode's bases and objectives go on a level that marks none. The places are chosen so that
// both sides have as far to run.
#pragma once

#include <array>

#include <absl/status/statusor.h>

#include "core/level/level.h"

namespace enfilade {

using SitePair = std::array<NavPoint, 2>;

// At the island's far ends, or nearer to its middle where those are too far apart for a match.
absl::StatusOr<SitePair> PlaceBases(const Level& level, int island);

// Each of these needs two bases that can be walked between.

// One near the first base, one in the middle, and one near the second.
absl::StatusOr<std::array<NavPoint, 3>> PlaceAreasToHold(const Level& level, const SitePair& bases);

// One for each base, and far enough from it that those who respawn do not guard it for free.
absl::StatusOr<SitePair> PlaceFlags(const Level& level, const SitePair& bases);

// Two sites, well apart. The second base defends them, and they are a little nearer to the first.
absl::StatusOr<SitePair> PlaceBombSites(const Level& level, const SitePair& bases);

}  // namespace enfilade
