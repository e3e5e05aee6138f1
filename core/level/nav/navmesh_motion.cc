// Slide, Walk and Clearance. Each spreads from one polygon across the edges that lie near enough.
// Following a single exit edge would be less work, but sticks at vertices and along edges, where
// rounding decides which edge that is.

#include <absl/container/inlined_vector.h>

#include "core/level/nav/navmesh.h"

namespace enfilade {
namespace {

// Closer than this counts as touching. It is ten times a float's precision at 4 km.
constexpr float kGrazeMeters = 0.005F;
constexpr float kOverstepMeters = 0.001F;

// Hands out polygons in the order that they were added, each once.
class PolyQueue {
 public:
  explicit PolyQueue(PolyId first) : polys_{first} {}

  bool done() const { return taken_ == polys_.size(); }
  PolyId Take() { return polys_[taken_++]; }

  void Add(PolyId poly) {
    if (std::find(polys_.rbegin(), polys_.rend(), poly) == polys_.rend()) polys_.push_back(poly);
  }

 private:
  absl::InlinedVector<PolyId, 32> polys_;
  size_t taken_ = 0;
};

float SquaredDistanceToEdge(const NavEdge& edge, Vec2 point) {
  return DistanceSquared(point, NearestOnSegment(Flat(edge.from), Flat(edge.to), point));
}

// A stretch of a line, in metres from its origin. Empty until it grows.
struct Stretch {
  float near = kInfinity;
  float far = -kInfinity;

  void Grow(float along) {
    near = std::min(near, along);
    far = std::max(far, along);
  }
};

// Where an edge crosses or grazes the line through `origin`.
Stretch StretchTouching(const NavEdge& edge, Vec2 origin, Vec2 direction) {
  const Vec2 from = Flat(edge.from) - origin;
  const Vec2 to = Flat(edge.to) - origin;
  const float from_side = Cross(direction, from);
  const float to_side = Cross(direction, to);
  Stretch stretch;
  if (std::abs(from_side) <= kGrazeMeters) stretch.Grow(Dot(direction, from));
  if (std::abs(to_side) <= kGrazeMeters) stretch.Grow(Dot(direction, to));
  if (from_side * to_side < 0) {
    stretch.Grow(Lerp(Dot(direction, from), Dot(direction, to), from_side / (from_side - to_side)));
  }
  return stretch;
}

}  // namespace

NavPoint Navmesh::Slide(NavPoint from, Vec2 step, const NavOverlay& overlay) const {
  const float length_squared = LengthSquared(step);
  if (length_squared <= Square(kLongestSlideMeters)) return SlideOnce(from, step, overlay);
  if (!std::isfinite(length_squared)) return from;

  constexpr float kMostParts = 20'000;  // Longer than any level.
  const float length = std::sqrt(length_squared);
  const float parts = std::ceil(length / kLongestSlideMeters);
  const int taken = static_cast<int>(std::min(parts, kMostParts));
  for (int i = 0; i < taken; ++i) from = SlideOnce(from, step / parts, overlay);
  return from;
}

NavPoint Navmesh::SlideOnce(NavPoint from, Vec2 step, const NavOverlay& overlay) const {
  const Vec2 target = Flat(from.position) + step;
  if (Contains(from.poly, target)) return PointAt(from.poly, target);

  // Sliding along any straight wall through the start ends on this circle.
  const Vec2 middle = Flat(from.position) + step * 0.5F;
  const float radius_squared = Square(Length(step) * 0.5F + kGrazeMeters);
  // Round a corner, the nearest point can be farther away than the step is long.
  const float longest_squared = Square(Length(step) + kOverstepMeters);
  PolyId best_poly = from.poly;
  Vec2 best = Flat(from.position);
  float best_squared = kInfinity;
  for (PolyQueue queue(from.poly); !queue.done();) {
    const PolyId poly = queue.Take();
    if (Contains(poly, target)) return PointAt(poly, target);
    const Vec2 offer = NearestOnOutline(poly, target);
    const float squared = DistanceSquared(offer, target);
    if (squared < best_squared && DistanceSquared(offer, Flat(from.position)) <= longest_squared) {
      best_poly = poly;
      best = offer;
      best_squared = squared;
    }
    for (const NavEdge& edge : EdgesOf(poly)) {
      if (overlay.Admits(edge.neighbor) && SquaredDistanceToEdge(edge, middle) <= radius_squared) {
        queue.Add(edge.neighbor);
      }
    }
  }
  return PointAt(best_poly, best);
}

WalkResult Navmesh::Walk(NavPoint from, Vec2 step, const NavOverlay& overlay) const {
  const Vec2 origin = Flat(from.position);
  const Vec2 target = origin + step;
  const float length = Length(step);
  if (!std::isfinite(length)) return {from, true};
  if (Contains(from.poly, target)) return {PointAt(from.poly, target), false};
  if (length <= kGrazeMeters) return {SlideOnce(from, step, overlay), false};

  const Vec2 direction = step / length;
  PolyId farthest_poly = from.poly;
  float farthest = 0;
  for (PolyQueue queue(from.poly); !queue.done();) {
    const PolyId poly = queue.Take();
    for (const NavEdge& edge : EdgesOf(poly)) {
      const Stretch stretch = StretchTouching(edge, origin, direction);
      if (stretch.far < -kGrazeMeters) continue;
      if (stretch.far > farthest) {
        farthest = stretch.far;
        farthest_poly = poly;
      }
      if (stretch.near <= length && overlay.Admits(edge.neighbor)) queue.Add(edge.neighbor);
    }
    if (farthest >= length) return {NearestIn(poly, target), false};
  }
  return {NearestIn(farthest_poly, origin + direction * farthest),
          farthest < length - kGrazeMeters};
}

float Navmesh::Clearance(NavPoint point, float max_distance) const {
  float nearest_squared = Square(max_distance);
  for (PolyQueue queue(point.poly); !queue.done();) {
    for (const NavEdge& edge : EdgesOf(queue.Take())) {
      const float squared = SquaredDistanceToEdge(edge, Flat(point.position));
      if (squared >= nearest_squared) continue;
      if (edge.neighbor == kNoPoly) {
        nearest_squared = squared;
      } else {
        queue.Add(edge.neighbor);
      }
    }
  }
  return std::min(std::sqrt(nearest_squared), max_distance);
}

}  // namespace enfilade
