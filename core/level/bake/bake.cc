#include "core/level/bake/bake.h"

#include <atomic>
#include <utility>

#include "core/base/status.h"
#include "core/level/bake/diagnosis.h"
#include "core/level/bake/floor_facing.h"
#include "core/level/bake/recast_tile.h"
#include "core/level/bake/steps.h"
#include "core/level/bake/stitch.h"
#include "core/level/bake/tiling.h"
#include "core/level/tactical/survey.h"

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

// Recast finds the floors of what blocks movement. `bvh` is that of `ground`.
absl::StatusOr<SortedIslands> FindIslands(const Mesh& ground, const Bvh& bvh, LevelData& data,
                                          Executor& executor, Observer& observer) {
  if (!SeemsToHaveZUp(ground)) RETURN_IF_ERROR(CheckFloorFacing(ground, bvh, data.warnings));
  ASSIGN_OR_RETURN(const Tiling tiling, TileLevel(ground, data.settings, data.warnings));
  data.settings.cell_size = tiling.cell_size;

  observer.OnPhase("navmesh");
  ASSIGN_OR_RETURN(const std::vector<BakedTile> tiles,
                   BakeTiles(ground, bvh, tiling, executor, observer));

  observer.OnPhase("islands");
  const Navmesh draft =
      OpenNarrowDoorways(Navmesh(StitchTiles(tiles)), bvh, data.settings.agent_radius);
  SortedIslands sorted = SortIslands(draft, bvh, BoundsOf(ground), InsideSolids::kDrop, executor);
  if (sorted.islands.empty()) return NowhereToStand(ground, data.settings);
  return sorted;
}

absl::StatusOr<SortedIslands> HandMadeIslands(const Bvh& bvh, LevelData& data, Executor& executor) {
  if (data.settings.cell_size != 0)
    data.warnings.emplace_back("the cell size does nothing, as the walkable surface is hand-made");
  data.settings.cell_size = 0;
  SortedIslands sorted =
      SortIslands(Navmesh(HandMadeNavmesh(PartOf(data.mesh, {Surface::kWalkable}))), bvh,
                  BoundsOf(data.mesh), InsideSolids::kKeep, executor);
  if (!sorted.islands.empty()) return sorted;
  return BadInput(
      "there is nowhere to stand: the walkable surface has no level piece of a square metre. The "
      "level measures %s; if that is wrong, pass --scale or --up",
      ExtentText(BoundsOf(data.mesh)));
}

absl::StatusOr<SortedIslands> IslandsOf(const Bvh& sight, LevelData& data, Executor& executor,
                                        Observer& observer) {
  if (data.mesh.surfaces.empty()) return FindIslands(data.mesh, sight, data, executor, observer);
  if (HasSurface(data.mesh, Surface::kWalkable)) return HandMadeIslands(sight, data, executor);
  const Mesh ground = PartOf(data.mesh, {Surface::kSolid, Surface::kBlocksMovement});
  if (ground.triangles.empty())
    return BadInput("there is nowhere to stand: nothing in the level stops feet");
  return FindIslands(ground, Bvh(ground), data, executor, observer);
}

absl::StatusOr<std::shared_ptr<const Level>> RunBake(LevelData data, Executor& executor,
                                                     Observer& observer) {
  observer.OnPhase("checks");
  RETURN_IF_ERROR(Diagnose(data.mesh, data.settings, data.warnings));

  observer.OnPhase("rays");
  Bvh bvh = SightTreeOf(data.mesh);
  ASSIGN_OR_RETURN(SortedIslands sorted, IslandsOf(bvh, data, executor, observer));
  Navmesh navmesh(
      CarveFootprints(std::move(sorted.navmesh), data.blocker_boxes, data.settings.agent_radius));
  data.islands = std::move(sorted.islands);
  data.island_scores = std::move(sorted.scores);

  observer.OnPhase("landmarks");
  data.landmarks = PlaceLandmarks(navmesh, executor);

  observer.OnPhase("tactical points");
  data.terrain = LayOutTacticalGraph(navmesh);
  observer.OnPhase("exposure");
  MeasureExposure(navmesh, bvh, executor, observer, data.terrain);
  observer.OnPhase("cover");
  const Bvh solid = SolidTreeOf(data.mesh, bvh);
  data.terrain.covers = FindCover(navmesh, solid, data.settings.agent_radius, executor);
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
