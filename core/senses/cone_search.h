// Finds those of a scan's candidates who are in the cones, four at a time.
#pragma once

#include <span>
#include <vector>

#include "core/senses/sight.h"

namespace enfilade {

// Fills `sightings`, without `skipped`. Returns a box round the lines from `eye` to all candidates.
Box FindThoseInCones(const ViewCones& view, const Vec3& eye, const BodyIndex& index,
                     std::span<const Slot> candidates, Slot skipped,
                     std::vector<Sighting>& sightings);

}  // namespace enfilade
