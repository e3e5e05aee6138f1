// A baked level. It never changes, so matches and threads share it freely.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/vec.h"
#include "core/level/geometry/mesh.h"
#include "core/level/nav/navmesh.h"
#include "core/level/rays/bvh.h"
#include "core/level/regions/region_map.h"
#include "core/level/tactical/terrain.h"

namespace enfilade {

struct BakeSettings {
  float agent_radius = 0.4F;
  float cell_size = 0;  // 0 is a third of the radius, or coarser on a huge level.
};

// Ground that is connected within itself and to nothing else.
struct Island {
  float area = 0;
  Box bounds;
  float enclosure = 0;  // The share of level, eye-height rays that hit something.
};

// One of the points, about 6 m apart and in every room, by which a level can be swept.
struct Landmark {
  NavPoint point;
  int island = 0;
};

// What a bake finds, apart from the navmesh.
struct LevelData {
  Mesh mesh;
  BakeSettings settings;
  std::vector<UprightBox> blocker_boxes;
  std::vector<Island> islands;
  std::vector<float> island_scores;
  std::vector<Landmark> landmarks;
  TerrainData terrain;
  std::vector<std::string> warnings;
};

class Level {
 public:
  // `bvh` is SightTreeOf(data.mesh).
  Level(LevelData data, Navmesh navmesh, Bvh bvh);

  const Mesh& mesh() const { return data_.mesh; }
  const Box& bounds() const { return bounds_; }
  const Navmesh& navmesh() const { return navmesh_; }
  // What blocks sight; and what stops bullets and grenades, which is the same on most levels.
  const Bvh& bvh() const { return bvh_; }
  const Bvh& solid_bvh() const { return solid_bvh_; }
  const Terrain& terrain() const { return terrain_; }
  const RegionMap& regions() const { return regions_; }
  // The indoor region that a point is in, or kNoRegion.
  RegionId IndoorRegionAt(Vec3 point) const {
    return regions_.IndoorRegionAt(navmesh_, bvh_, point);
  }

  // Never empty. Island 0 is the play space: the one with the best score.
  const std::vector<Island>& islands() const { return data_.islands; }
  // By island: how much it is like a place built to fight in. Empty in a level from an old save.
  const std::vector<float>& island_scores() const { return data_.island_scores; }
  // Ordered by island. Every island has at least one.
  const std::vector<Landmark>& landmarks() const { return data_.landmarks; }
  // With the cell size that was used.
  const BakeSettings& settings() const { return data_.settings; }
  // Every place of every blocker that the navmesh was split round.
  const std::vector<UprightBox>& blocker_boxes() const { return data_.blocker_boxes; }
  const std::vector<std::string>& warnings() const { return data_.warnings; }

  // Of everything that can affect a match.
  uint64_t hash() const { return hash_; }

 private:
  friend std::string SerializeLevel(const Level& level);

  LevelData data_;
  Navmesh navmesh_;
  Bvh bvh_;
  Bvh solid_bvh_;
  Terrain terrain_;
  RegionMap regions_;  // Quick to find, so a stored level leaves it out, as it does the trees.
  Box bounds_;
  uint64_t hash_;
};

Bvh SightTreeOf(const Mesh& mesh);
Bvh SolidTreeOf(const Mesh& mesh, const Bvh& sight_tree);

// Self-contained and checksummed.
std::string SerializeLevel(const Level& level);
absl::StatusOr<std::shared_ptr<const Level>> DeserializeLevel(std::string_view bytes);

}  // namespace enfilade
