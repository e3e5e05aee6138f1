// Vectors. Y is up, so the ground plane is XZ: a Vec2 holds (x, z) of a Vec3.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace enfilade {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

inline Vec2 Flat(Vec3 v) { return {v.x, v.z}; }
inline Vec3 Lift(Vec2 v, float height = 0) { return {v.x, height, v.y}; }
inline Vec3 Raised(Vec3 v, float meters) { return {v.x, v.y + meters, v.z}; }

inline float Square(float x) { return x * x; }
// Returns a value, which takes two instructions. std::clamp gives references, and often branches.
inline float Clamp(float x, float least, float most) {
  const float raised = x < least ? least : x;
  return most < raised ? most : raised;
}
inline float Clamp01(float x) { return Clamp(x, 0, 1); }
inline float Lerp(float from, float to, float share) { return from + (to - from) * share; }

// Written out, because the order of the additions decides the last bit.
inline float Dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float Dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// Positive when `b` lies on the side of `a` that Perpendicular(a) points to.
inline float Cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline Vec3 Cross(Vec3 a, Vec3 b) { return glm::cross(a, b); }

// The right hand of someone who faces along `v`.
inline Vec2 Perpendicular(Vec2 v) { return {-v.y, v.x}; }

// In a large file, GCC runs out of its budget for inlining and would call even these.
template <typename V>
[[gnu::always_inline]] inline float LengthSquared(V v) {
  return Dot(v, v);
}

template <typename V>
[[gnu::always_inline]] inline float Length(V v) {
  return std::sqrt(Dot(v, v));
}

template <typename V>
[[gnu::always_inline]] inline float DistanceSquared(V a, V b) {
  return LengthSquared(b - a);
}

template <typename V>
[[gnu::always_inline]] inline float Distance(V a, V b) {
  return Length(b - a);
}

inline float FlatDistance(Vec3 a, Vec3 b) { return Distance(Flat(a), Flat(b)); }

// The unit vector along `v`, or `fallback` when `v` is too short to have a direction.
template <typename V>
[[gnu::always_inline]] inline V Normalized(V v, V fallback = V(0)) {
  const float length = Length(v);
  return length > 1e-6F ? v / length : fallback;
}

template <typename V>
[[gnu::always_inline]] inline V ClampLength(V v, float max_length) {
  const float length = Length(v);
  return length > max_length ? v * (max_length / length) : v;
}

// How far along the segment, from 0 to 1, its nearest point to `point` lies.
template <typename V>
[[gnu::always_inline]] inline float NearestShare(V from, V to, V point) {
  const float length_squared = DistanceSquared(from, to);
  return length_squared > 0 ? Clamp01(Dot(point - from, to - from) / length_squared) : 0;
}

template <typename V>
[[gnu::always_inline]] inline V NearestOnSegment(V from, V to, V point) {
  return from + (to - from) * NearestShare(from, to, point);
}

inline bool IsFinite(Vec3 v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

// An axis-aligned box, empty until it grows.
struct Box {
  Vec3 min{kInfinity};
  Vec3 max{-kInfinity};

  bool empty() const { return min.x > max.x; }
  Vec3 size() const { return max - min; }
  Vec3 center() const { return (min + max) * 0.5F; }
  bool Contains(Vec3 point) const { return point == glm::clamp(point, min, max); }

  void Grow(Vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
};

}  // namespace enfilade
