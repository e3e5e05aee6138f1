// Mends a fault of Recast's at the borders of tiles.
#pragma once

#include <Recast.h>

namespace enfilade {

// Recast gives no outline to a region that is one cell thick. A tile's border can cut just such a
// piece off a narrow passage, and the passage is then shut. This gives those regions rectangles.
void OutlineLostRegions(const rcCompactHeightfield& ground, rcContourSet& outlines);

}  // namespace enfilade
