// Four floats that are worked on at once. Each lane rounds as a lone float would.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/base/vec.h"

namespace enfilade {

using Float4 = float __attribute__((vector_size(16)));
// The result of comparing two Float4: -1 in each lane where the comparison holds.
using Int4 = int32_t __attribute__((vector_size(16)));

inline Float4 Splat(float value) { return Float4{value, value, value, value}; }
inline Float4 Abs(Float4 lanes) {
  return std::bit_cast<Float4>(std::bit_cast<Int4>(lanes) & INT32_MAX);
}
inline Float4 Min(Float4 a, Float4 b) { return b < a ? b : a; }
inline Float4 Max(Float4 a, Float4 b) { return a < b ? b : a; }
inline bool AnyOf(Int4 lanes) { return (lanes[0] | lanes[1] | lanes[2] | lanes[3]) != 0; }

inline Float4 Sqrt(Float4 lanes) {
#ifdef __SSE__
  return __builtin_ia32_sqrtps(lanes);
#else
  return Float4{std::sqrt(lanes[0]), std::sqrt(lanes[1]), std::sqrt(lanes[2]), std::sqrt(lanes[3])};
#endif
}

inline float LeastOf(Float4 lanes) {
  return std::min(std::min(lanes[0], lanes[1]), std::min(lanes[2], lanes[3]));
}

// Four points or offsets.
struct Vec3x4 {
  Float4 x{};
  Float4 y{};
  Float4 z{};

  static Vec3x4 All(const Vec3& value) { return {Splat(value.x), Splat(value.y), Splat(value.z)}; }
  static Vec3x4 Of(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    return {Float4{a.x, b.x, c.x, d.x}, Float4{a.y, b.y, c.y, d.y}, Float4{a.z, b.z, c.z, d.z}};
  }

  void Set(int lane, Vec3 value) {
    x[lane] = value.x;
    y[lane] = value.y;
    z[lane] = value.z;
  }
  Vec3x4 operator-(const Vec3& other) const { return {x - other.x, y - other.y, z - other.z}; }
  // A number for each, from a function of one.
  Float4 Map(auto function) const {
    const auto at = [&](int lane) { return function(Vec3(x[lane], y[lane], z[lane])); };
    return Float4{at(0), at(1), at(2), at(3)};
  }
  Float4 FlatLengthsSquared() const { return x * x + z * z; }
  Float4 LengthsSquared() const { return x * x + y * y + z * z; }
};

inline Vec3x4 operator-(const Vec3& a, const Vec3x4& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

}  // namespace enfilade
