#include "core/level/mesh.h"

#include <span>

#include "core/base/hash.h"

namespace enfilade {

Box BoundsOf(const Mesh& mesh) {
  Box bounds;
  for (const auto& corners : mesh.triangles) {
    for (const uint32_t corner : corners) bounds.Grow(mesh.vertices[corner]);
  }
  return bounds;
}

uint64_t HashOf(const Mesh& mesh) {
  Hasher hasher;
  hasher.AddArray(std::span(mesh.vertices));
  hasher.AddArray(std::span(mesh.triangles));
  return hasher.Digest();
}

}  // namespace enfilade
