// The hull grows by one point at a time. Which side of a face a point lies on is worked out in
// whole numbers, so the many points that share a plane in a level's shapes cannot tear it.

#include "core/level/import/convex_hull.h"

#include <algorithm>
#include <set>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace enfilade {
namespace {

using GridPoint = glm::vec<3, int64_t>;
using HullFace = std::array<uint32_t, 3>;

// Stretching an axis leaves a hull's faces as they are, so each axis gets all of the grid's steps.
std::vector<GridPoint> OnHullGrid(std::span<const glm::dvec3> points) {
  constexpr double kSteps = 1 << 19;  // The product of three fits in 64 bits.
  glm::dvec3 min = points.front();
  glm::dvec3 max = min;
  for (const glm::dvec3& point : points) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  const glm::dvec3 size = glm::max(max - min, 1e-12);
  std::vector<GridPoint> grid;
  grid.reserve(points.size());
  for (const glm::dvec3& point : points)
    grid.emplace_back(glm::round((point - min) / size * kSteps));
  return grid;
}

GridPoint NormalOf(const std::vector<GridPoint>& grid, HullFace face) {
  const GridPoint a = grid[face[1]] - grid[face[0]];
  const GridPoint b = grid[face[2]] - grid[face[0]];
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Above 0 in front of the face.
int64_t SideOf(const std::vector<GridPoint>& grid, HullFace face, uint32_t point) {
  const GridPoint terms = NormalOf(grid, face) * (grid[point] - grid[face[0]]);
  return terms.x + terms.y + terms.z;
}

// Empty if the points lie in one plane.
std::vector<HullFace> FirstTetrahedron(const std::vector<GridPoint>& grid) {
  const auto count = static_cast<uint32_t>(grid.size());
  uint32_t b = 1;
  while (b < count && grid[b] == grid[0]) ++b;
  uint32_t c = b + 1;
  while (c < count && NormalOf(grid, {0, b, c}) == GridPoint(0)) ++c;
  uint32_t d = c + 1;
  while (d < count && SideOf(grid, {0, b, c}, d) == 0) ++d;
  if (d >= count) return {};
  if (SideOf(grid, {0, b, c}, d) > 0) std::swap(b, c);
  return {{0, b, c}, {0, d, b}, {b, d, c}, {c, d, 0}};
}

}  // namespace

std::vector<std::array<uint32_t, 3>> ConvexHull(std::span<const glm::dvec3> points) {
  constexpr size_t kMostFaces = 4096;
  const auto is_finite = [](const glm::dvec3& point) { return glm::dot(point, point) < 1e60; };
  if (points.empty() || !std::ranges::all_of(points, is_finite)) return {};
  const std::vector<GridPoint> grid = OnHullGrid(points);
  std::vector<HullFace> faces = FirstTetrahedron(grid);
  for (uint32_t point = 0; point < grid.size(); ++point) {
    // The faces that the point lies in front of go, and the rim of the hole is joined to it.
    std::set<std::pair<uint32_t, uint32_t>> edges;
    std::erase_if(faces, [&](HullFace face) {
      if (SideOf(grid, face, point) <= 0) return false;
      for (int i = 0; i < 3; ++i) edges.emplace(face[i], face[(i + 1) % 3]);
      return true;
    });
    for (const auto& [from, to] : edges) {
      if (!edges.contains({to, from})) faces.push_back({from, to, point});
    }
    if (faces.size() > kMostFaces) return {};
  }
  return faces;
}

}  // namespace enfilade
