#include "core/level/import/triangulate.h"

#include <algorithm>

namespace enfilade {
namespace {

struct OutlineCorner {
  glm::dvec2 point;
  uint32_t vertex;
};

using Outline = std::vector<OutlineCorner>;

double TwiceArea(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// The polygon as seen from its front along the nearest axis, so that it runs anticlockwise.
Outline Flatten(std::span<const Vec3> vertices, std::span<const uint32_t> corners) {
  const auto offset = [&](size_t i) {
    return glm::dvec3(vertices[corners[i]]) - glm::dvec3(vertices[corners[0]]);
  };
  glm::dvec3 normal(0);
  for (size_t i = 2; i < corners.size(); ++i) normal += glm::cross(offset(i - 1), offset(i));
  int axis = std::abs(normal.x) > std::abs(normal.y) ? 0 : 1;
  if (std::abs(normal.z) > std::abs(normal[axis])) axis = 2;
  const double mirror = normal[axis] < 0 ? -1 : 1;

  Outline outline;
  outline.reserve(corners.size());
  for (size_t i = 0; i < corners.size(); ++i) {
    outline.push_back(
        {{offset(i)[(axis + 1) % 3] * mirror, offset(i)[(axis + 2) % 3]}, corners[i]});
  }
  return outline;
}

// Whether the corner can be cut off: it is convex, and no other lies in what would be cut.
bool IsEar(const Outline& outline, size_t tip) {
  const glm::dvec2 a = outline[(tip + outline.size() - 1) % outline.size()].point;
  const glm::dvec2 b = outline[tip].point;
  const glm::dvec2 c = outline[(tip + 1) % outline.size()].point;
  if (a == b || b == c || a == c) return true;  // Such as a bridge that now leads nowhere.
  if (TwiceArea(a, b, c) <= 0) return false;
  return std::ranges::none_of(outline, [&](const OutlineCorner& other) {
    const glm::dvec2 p = other.point;
    // The ends of a bridge to a hole each come twice.
    if (p == a || p == b || p == c) return false;
    return TwiceArea(a, b, p) >= 0 && TwiceArea(b, c, p) >= 0 && TwiceArea(c, a, p) >= 0;
  });
}

}  // namespace

std::vector<std::array<uint32_t, 3>> Triangulate(std::span<const Vec3> vertices,
                                                 std::span<const uint32_t> corners) {
  Outline outline = Flatten(vertices, corners);
  std::vector<std::array<uint32_t, 3>> triangles;
  size_t tip = 1;
  // A polygon that crosses itself or has no area runs out of ears, and the rest is cut blindly.
  size_t tries_left = outline.size();
  while (outline.size() >= 3) {
    const size_t count = outline.size();
    tip %= count;
    if (count > 3 && tries_left > 0 && !IsEar(outline, tip)) {
      ++tip;
      --tries_left;
      continue;
    }
    triangles.push_back({outline[(tip + count - 1) % count].vertex, outline[tip].vertex,
                         outline[(tip + 1) % count].vertex});
    outline.erase(outline.begin() + static_cast<ptrdiff_t>(tip));
    if (tries_left > 0) tries_left = outline.size();
  }
  return triangles;
}

}  // namespace enfilade
