#include "core/level/level.h"

#include <span>
#include <utility>

#include "core/base/hash.h"

namespace enfilade {

Bvh SightTreeOf(const Mesh& mesh) {
  if (mesh.surfaces.empty()) return Bvh(mesh);
  return Bvh(PartOf(mesh, {Surface::kSolid, Surface::kBlocksSight, Surface::kBlocksShots}));
}

Bvh SolidTreeOf(const Mesh& mesh, const Bvh& sight_tree) {
  return HasSurface(mesh, Surface::kBlocksSight)
             ? Bvh(PartOf(mesh, {Surface::kSolid, Surface::kBlocksShots}))
             : sight_tree;
}

Level::Level(LevelData data, Navmesh navmesh, Bvh bvh)
    : data_(std::move(data)),
      navmesh_(std::move(navmesh)),
      bvh_(std::move(bvh)),
      solid_bvh_(SolidTreeOf(data_.mesh, bvh_)),
      terrain_(std::move(data_.terrain)),
      regions_(FindRegions(navmesh_, bvh_, data_.blocker_boxes)),
      bounds_(BoundsOf(data_.mesh)) {
  Hasher hasher;
  hasher.Add(HashOf(data_.mesh));
  hasher.Add(data_.settings.agent_radius);
  hasher.Add(data_.settings.cell_size);
  hasher.AddArray(std::span(navmesh_.data().polys));
  hasher.AddArray(std::span(navmesh_.data().edges));
  hasher.AddArray(std::span(navmesh_.data().height_triangles));
  hasher.AddArray(std::span(islands()));
  hasher.AddArray(std::span(landmarks()));
  hasher.AddArray(std::span(terrain_.data().points));
  hasher.AddArray(std::span(terrain_.data().edges));
  hasher.AddArray(std::span(terrain_.data().exposure));
  hasher.AddArray(std::span(terrain_.data().covers));
  hash_ = hasher.Digest();
}

}  // namespace enfilade
