// The upright box round some points.
#pragma once

#include <span>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace enfilade {

struct UprightFit {
  glm::dvec2 ahead{0, 1};  // On the plan, the unit vector that the depth lies along.
  glm::dvec3 base{0};      // The middle of the bottom.
  glm::dvec3 size{0};      // Width, height and depth.
};

// There must be a point.
UprightFit FitAlong(std::span<const glm::dvec3> points, glm::dvec2 ahead);

// The same, unless a box that is turned by up to 45 degrees covers clearly less ground.
UprightFit FitTightly(std::span<const glm::dvec3> points, glm::dvec2 ahead);

}  // namespace enfilade
