// A level's geometry, in metres with Y up.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "core/base/vec.h"

namespace enfilade {

// The least room above ground that a soldier can walk on.
inline constexpr float kHeadroomMeters = 1.8F;

inline constexpr int64_t kMaxTriangles = 10'000'000;

// Corners that run anticlockwise when seen from the front.
using Triangle = std::array<Vec3, 3>;

// What a triangle does. Files hold these numbers.
enum class Surface : uint8_t {
  kSolid = 0,
  kBlocksMovement = 1,
  kBlocksSight = 2,
  kWalkable = 3,     // It blocks nothing, and is a piece of a hand-made navmesh.
  kBlocksShots = 4,  // It blocks sight and bullets, and another shape stops feet in its place.
};

struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;
  std::vector<Surface> surfaces;  // By triangle, or empty if all are solid.
  // The level's own coordinates are the vertices plus this, which keeps floats exact far from 0.
  glm::dvec3 origin{0};
};

inline Surface SurfaceAt(const Mesh& mesh, size_t index) {
  return mesh.surfaces.empty() ? Surface::kSolid : mesh.surfaces[index];
}

bool HasSurface(const Mesh& mesh, Surface surface);

// The triangles that have one of these surfaces, as a solid mesh.
Mesh PartOf(const Mesh& mesh, std::initializer_list<Surface> surfaces);

// For messages: "[1.5, 0, -20]", in the level's own coordinates.
std::string PointText(const Mesh& mesh, Vec3 point);

inline Triangle TriangleAt(const Mesh& mesh, size_t index) {
  const auto& [a, b, c] = mesh.triangles[index];
  return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}

// Points out of the front, and is as long as the triangle's area.
inline Vec3 AreaNormal(const Triangle& triangle) {
  return Cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) * 0.5F;
}

inline Box BoundsOf(const Triangle& triangle) {
  Box bounds;
  for (const Vec3 corner : triangle) bounds.Grow(corner);
  return bounds;
}

// The bounds of the triangles. A vertex that no triangle uses does not count.
Box BoundsOf(const Mesh& mesh);

uint64_t HashOf(const Mesh& mesh);

}  // namespace enfilade
