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

// The box whose depth lies along `ahead`. `points` must not be empty.
UprightFit FitAlong(std::span<const glm::dvec3> points, glm::dvec2 ahead);

// Like FitAlong, but turns the box by up to 45 degrees if it then covers clearly less ground.
UprightFit FitTightly(std::span<const glm::dvec3> points, glm::dvec2 ahead);

}  // namespace enfilade
