// A shape that a game engine collides with, which need not have a mesh.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

namespace enfilade {

struct PhysicsShape {
  // A sphere is a capsule of no height.
  enum class Kind : uint8_t { kBox, kCapsule, kCylinder, kConvex, kMesh, kUnsupported };

  Kind kind = Kind::kUnsupported;
  std::string type;  // As the file calls it.
  bool is_trigger = false;

  glm::dvec3 size{0};
  double height = 0;  // Along Y, between the middles of the two ends.
  double top_radius = 0;
  double bottom_radius = 0;
  int64_t mesh = -1;
};

// For a box, a capsule or a cylinder: points whose convex hull is the shape, centred on the origin.
std::vector<glm::dvec3> CornersOf(const PhysicsShape& shape);

}  // namespace enfilade
