// A walled quarter, 120 m by 84 m, with a plaza in the middle and a lane on each side of it.
#pragma once

#include "core/level/geometry/mesh.h"

namespace enfilade {

// It looks the same after half a turn. The sides muster at (-50, 0, 0) and (50, 0, 0).
Mesh DemoLevel();

}  // namespace enfilade
