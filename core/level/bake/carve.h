// Splits polygons round blockers, so that shutting whole polygons shuts no more than it should.
#pragma once

#include <span>

#include "core/base/shapes/upright_box.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

// Afterwards each polygon is, on the plan, wholly inside or outside each box's footprint.
NavmeshData CarveFootprints(NavmeshData data, std::span<const UprightBox> boxes,
                            float agent_radius);

}  // namespace enfilade
