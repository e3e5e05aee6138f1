#include "core/level/import/formats/physics_shape.h"

#include <glm/common.hpp>

#include "core/base/trig.h"

namespace enfilade {
namespace {

void AddRing(double radius, double height, std::vector<glm::dvec3>& corners) {
  constexpr int kSides = 16;
  for (int side = 0; side < kSides; ++side) {
    const glm::dvec2 out(FacingDirection(360.0F * static_cast<float>(side) / kSides));
    corners.emplace_back(out.x * radius, height, out.y * radius);
  }
}

}  // namespace

std::vector<glm::dvec3> CornersOf(const PhysicsShape& shape) {
  // A shape with no thickness is a wall all the same.
  constexpr double kLeastHalf = 0.0005;
  std::vector<glm::dvec3> corners;
  if (shape.kind == PhysicsShape::Kind::kBox) {
    const glm::dvec3 half = glm::max(shape.size / 2.0, kLeastHalf);
    for (int i = 0; i < 8; ++i)
      corners.push_back(half * (glm::dvec3(i % 2, i / 2 % 2, i / 4 % 2) * 2.0 - 1.0));
    return corners;
  }
  for (const double up : {1.0, -1.0}) {
    const double radius = up > 0 ? shape.top_radius : shape.bottom_radius;
    const double middle = up * glm::max(shape.height / 2, kLeastHalf);
    AddRing(radius, middle, corners);
    if (shape.kind == PhysicsShape::Kind::kCylinder) continue;
    for (const float degrees : {30.0F, 60.0F})
      AddRing(radius * CosDegrees(degrees), middle + up * radius * SinDegrees(degrees), corners);
    corners.emplace_back(0, middle + up * radius, 0);
  }
  return corners;
}

}  // namespace enfilade
