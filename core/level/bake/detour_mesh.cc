#include "core/level/bake/detour_mesh.h"

#include <bit>
#include <cstring>

#include <DetourNavMesh.h>

#include "core/base/status.h"
#include "core/level/bake/tiling.h"

namespace enfilade {

absl::StatusOr<std::shared_ptr<dtNavMesh>> MakeDetourMesh(const Level& level) {
  unsigned most_polys = 1;
  for (const std::string& tile : level.detour_tiles()) {
    dtMeshHeader header{};
    std::memcpy(&header, tile.data(), std::min(tile.size(), sizeof(header)));
    most_polys = std::max<unsigned>(most_polys, header.polyCount);
  }
  dtNavMeshParams params{};
  params.tileWidth = params.tileHeight = level.settings().cell_size * kTileCells;
  params.maxTiles = static_cast<int>(std::bit_ceil(level.detour_tiles().size()));
  params.maxPolys = static_cast<int>(std::bit_ceil(most_polys));

  std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (dtStatusFailed(mesh->init(&params))) {
    return BadInput("the level has too many polygons for Detour's 32-bit references");
  }
  for (const std::string& tile : level.detour_tiles()) {
    // Detour writes its links into the tile, so it gets a copy.
    auto* copy = static_cast<unsigned char*>(dtAlloc(tile.size(), DT_ALLOC_PERM));
    std::ranges::copy(tile, copy);
    if (dtStatusFailed(mesh->addTile(copy, tile.size(), DT_TILE_FREE_DATA, 0, nullptr))) {
      dtFree(copy);
      return BadInput("Detour refused a tile of the level");
    }
  }
  return mesh;
}

}  // namespace enfilade
