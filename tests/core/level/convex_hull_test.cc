#include "core/level/import/convex_hull.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "core/base/random.h"

namespace enfilade {
namespace {

TEST(ConvexHull, WrapsPointsThatSharePlanesAndPlaces) {
  Random random(1, 0, 0, "hull");
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<glm::dvec3> points(100);
    for (glm::dvec3& point : points) point = {random.Below(3), random.Below(3), random.Below(3)};
    for (int i = 0; i < 8; ++i) points.emplace_back(i % 2 * 2, i / 2 % 2 * 2, i / 4 * 2);
    double volume = 0;
    double area = 0;
    for (const auto& [a, b, c] : ConvexHull(points)) {
      const glm::dvec3 normal = glm::cross(points[b] - points[a], points[c] - points[a]);
      volume += glm::dot(normal, points[a]) / 6;
      area += glm::length(normal) / 2;
    }
    EXPECT_NEAR(volume, 8, 1e-9);
    EXPECT_NEAR(area, 24, 1e-9);
  }
}

TEST(ConvexHull, GivesNothingForAPlane) {
  const std::vector<glm::dvec3> square = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
  EXPECT_TRUE(ConvexHull(square).empty());
}

}  // namespace
}  // namespace enfilade
