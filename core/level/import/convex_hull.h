// The smallest convex solid round some points.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace enfilade {

// Triangles that face outwards, with corners that are places in `points`. There are none if the
// points lie in one plane, are not all finite, or give a hull of many thousands of faces.
std::vector<std::array<uint32_t, 3>> ConvexHull(std::span<const glm::dvec3> points);

}  // namespace enfilade
