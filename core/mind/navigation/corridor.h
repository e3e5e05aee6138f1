// Keeps a route's corridor of polygons in step with where the body really is.
#pragma once

#include <cstdint>
#include <vector>

#include "core/level/nav/navmesh.h"

namespace enfilade {

// Moves the cursor to `here`. A body that was jostled a few polygons off the corridor gets those
// spliced in. Returns false if it is farther off than that.
bool Rejoin(const Navmesh& navmesh, const NavOverlay& overlay, PolyId here,
            std::vector<PolyId>& corridor, uint32_t& cursor);

}  // namespace enfilade
