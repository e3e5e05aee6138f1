#include "core/level/geometry/mesh.h"

#include <algorithm>
#include <span>

#include <absl/strings/str_format.h>

#include "core/base/hash.h"

namespace enfilade {

bool HasSurface(const Mesh& mesh, Surface surface) {
  if (mesh.surfaces.empty()) return surface == Surface::kSolid && !mesh.triangles.empty();
  return std::ranges::find(mesh.surfaces, surface) != mesh.surfaces.end();
}

Mesh PartOf(const Mesh& mesh, std::initializer_list<Surface> surfaces) {
  Mesh part{.vertices = mesh.vertices, .origin = mesh.origin};
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (std::ranges::count(surfaces, SurfaceAt(mesh, i)) > 0)
      part.triangles.push_back(mesh.triangles[i]);
  }
  return part;
}

std::string PointText(const Mesh& mesh, Vec3 point) {
  // To the centimetre. Adding 0 turns -0 into 0.
  const glm::dvec3 own = glm::round((glm::dvec3(point) + mesh.origin) * 100.0) / 100.0 + 0.0;
  return absl::StrFormat("[%.10g, %.10g, %.10g]", own.x, own.y, own.z);
}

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
  if (!mesh.surfaces.empty()) hasher.AddArray(std::span(mesh.surfaces));
  if (mesh.origin != glm::dvec3(0)) hasher.AddArray(std::span(&mesh.origin, 1));
  return hasher.Digest();
}

}  // namespace enfilade
