#include "core/level/import/upright_fit.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace enfilade {
namespace {

glm::dvec2 OnPlan(glm::dvec3 point) { return {point.x, point.z}; }
glm::dvec2 WidthAxisOf(glm::dvec2 ahead) { return {ahead.y, -ahead.x}; }

// The corners of the points' convex outline on the plan, in order. The first is also the last.
std::vector<glm::dvec3> OutlineOf(std::vector<glm::dvec3> points) {
  std::ranges::sort(points, {},
                    [](glm::dvec3 point) { return std::tuple(point.x, point.z, point.y); });
  std::vector<glm::dvec3> outline;
  for (int half = 0; half < 2; ++half) {
    const size_t start = outline.size();
    for (const glm::dvec3& point : points) {
      while (outline.size() >= start + 2 &&
             glm::dot(WidthAxisOf(OnPlan(outline.back() - outline[outline.size() - 2])),
                      OnPlan(point - outline.back())) <= 0) {
        outline.pop_back();
      }
      outline.push_back(point);
    }
    std::ranges::reverse(points);
  }
  return outline;
}

double GroundUnder(const UprightFit& fit) { return fit.size.x * fit.size.z; }

}  // namespace

UprightFit FitAlong(std::span<const glm::dvec3> points, glm::dvec2 ahead) {
  const glm::dvec2 across = WidthAxisOf(ahead);
  glm::dvec3 min(std::numeric_limits<double>::infinity());
  glm::dvec3 max = -min;
  for (const glm::dvec3& point : points) {
    const glm::dvec3 own(glm::dot(OnPlan(point), across), point.y, glm::dot(OnPlan(point), ahead));
    min = glm::min(min, own);
    max = glm::max(max, own);
  }
  const glm::dvec2 middle = (across * (min.x + max.x) + ahead * (min.z + max.z)) / 2.0;
  return {ahead, {middle.x, min.y, middle.y}, max - min};
}

UprightFit FitTightly(std::span<const glm::dvec3> points, glm::dvec2 ahead) {
  // The least box lies along an edge of the outline. A round thing has many, which all do as well.
  constexpr size_t kMostEdgesTried = 64;
  constexpr double kClearlyLess = 0.9;
  const std::vector<glm::dvec3> outline = OutlineOf({points.begin(), points.end()});
  std::vector<glm::dvec2> edges;
  for (size_t i = 1; i < outline.size(); ++i) {
    const glm::dvec2 edge = OnPlan(outline[i] - outline[i - 1]);
    if (glm::length(edge) > 0) edges.push_back(edge);
  }
  std::ranges::stable_sort(edges, std::greater<>(),
                           [](glm::dvec2 edge) { return glm::length(edge); });
  edges.resize(std::min(edges.size(), kMostEdgesTried));

  glm::dvec2 best = ahead;
  double least = kClearlyLess * GroundUnder(FitAlong(outline, ahead));
  for (const glm::dvec2 edge : edges) {
    glm::dvec2 turned = glm::normalize(edge);
    if (std::abs(glm::dot(turned, ahead)) < std::abs(glm::dot(WidthAxisOf(turned), ahead)))
      turned = WidthAxisOf(turned);
    if (glm::dot(turned, ahead) < 0) turned = -turned;
    const double ground = GroundUnder(FitAlong(outline, turned));
    if (ground >= least) continue;
    least = ground;
    best = turned;
  }
  return FitAlong(points, best);
}

}  // namespace enfilade
