// Joins tiles into one navmesh.
#pragma once

#include <span>

#include "core/level/bake/recast_tile.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

// Polygons keep their order, tile after tile. Edges on a tile's border are split wherever what
// lies across them changes. Islands are left for the caller to number.
NavmeshData StitchTiles(std::span<const BakedTile> tiles);

// Gives the two edges of each pair one number, and walls up any edge that has no twin.
void NumberPortals(NavmeshData& data);

}  // namespace enfilade
