// A level's geometry, in metres with Y up.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/vec.h"

namespace enfilade {

inline constexpr int64_t kMaxTriangles = 10'000'000;

// Corners that run anticlockwise when seen from the front.
using Triangle = std::array<Vec3, 3>;

struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;
};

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

// Of the triangles: a vertex that none uses does not count.
Box BoundsOf(const Mesh& mesh);

uint64_t HashOf(const Mesh& mesh);

}  // namespace enfilade
