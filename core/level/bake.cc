#include "core/level/bake.h"

#include <atomic>
#include <utility>

#include "core/base/status.h"
#include "core/level/bake/carve.h"
#include "core/level/bake/cover.h"
#include "core/level/bake/diagnosis.h"
#include "core/level/bake/exposure.h"
#include "core/level/bake/islands.h"
#include "core/level/bake/landmarks.h"
#include "core/level/bake/recast_tile.h"
#include "core/level/bake/stitch.h"
#include "core/level/bake/tactical_graph.h"
#include "core/level/bake/tiling.h"

namespace enfilade {
namespace {

absl::StatusOr<std::vector<BakedTile>> BakeTiles(const Mesh& mesh, const Bvh& bvh,
                                                 const Tiling& tiling, Executor& executor,
                                                 Observer& observer) {
  const int count = static_cast<int>(tiling.tiles.size());
  std::vector<absl::StatusOr<BakedTile>> results(count);
  std::atomic<int> done = 0;
  executor.Run(count, [&](int job, int /*worker*/) {
    results[job] = BakeTile(mesh, bvh, tiling, tiling.tiles[job]);
    observer.OnProgress(++done, count);
  });
  std::vector<BakedTile> tiles;
  for (absl::StatusOr<BakedTile>& result : results) {
    RETURN_IF_ERROR(result.status());
    tiles.push_back(*std::move(result));
  }
  return tiles;
}

std::vector<std::string> DetourTilesOf(std::vector<BakedTile> tiles,
                                       const std::vector<bool>& kept) {
  std::vector<std::string> data;
  PolyId id = 0;
  for (BakedTile& tile : tiles) {
    for (size_t poly = 0; poly < tile.polys.size(); ++poly) {
      if (!kept[id++]) DisableDetourPoly(tile, poly);
    }
    if (!tile.detour_data.empty()) data.push_back(std::move(tile.detour_data));
  }
  return data;
}

absl::StatusOr<std::shared_ptr<const Level>> RunBake(LevelData data, Executor& executor,
                                                     Observer& observer) {
  const Mesh& mesh = data.mesh;
  observer.OnPhase("checks");
  RETURN_IF_ERROR(Diagnose(mesh, data.settings, data.warnings));
  ASSIGN_OR_RETURN(const Tiling tiling, TileLevel(mesh, data.settings, data.warnings));
  data.settings.cell_size = tiling.cell_size;

  observer.OnPhase("rays");
  Bvh bvh(mesh);

  observer.OnPhase("navmesh");
  ASSIGN_OR_RETURN(std::vector<BakedTile> tiles, BakeTiles(mesh, bvh, tiling, executor, observer));

  observer.OnPhase("islands");
  SortedIslands sorted = SortIslands(Navmesh(StitchTiles(tiles)), bvh, BoundsOf(mesh), executor);
  if (sorted.islands.empty()) return NowhereToStand(mesh, data.settings);
  Navmesh navmesh(
      CarveFootprints(std::move(sorted.navmesh), data.blocker_boxes, data.settings.agent_radius));
  data.islands = std::move(sorted.islands);
  data.detour_tiles = DetourTilesOf(std::move(tiles), sorted.kept);

  observer.OnPhase("landmarks");
  data.landmarks = PlaceLandmarks(navmesh, executor);

  observer.OnPhase("tactical points");
  data.terrain = LayOutTacticalGraph(navmesh);
  observer.OnPhase("exposure");
  MeasureExposure(navmesh, bvh, executor, observer, data.terrain);
  observer.OnPhase("cover");
  data.terrain.covers = FindCover(navmesh, bvh, data.settings.agent_radius, executor);
  return std::make_shared<const Level>(std::move(data), std::move(navmesh), std::move(bvh));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Level>> BakeLevel(
    Mesh mesh, const BakeSettings& settings, Executor& executor, Observer* observer,
    const std::vector<UprightBox>& blocker_boxes) {
  Observer nobody;
  Observer& watcher = observer != nullptr ? *observer : nobody;
  auto level =
      RunBake({.mesh = std::move(mesh), .settings = settings, .blocker_boxes = blocker_boxes},
              executor, watcher);
  watcher.OnDone();
  return level;
}

}  // namespace enfilade
