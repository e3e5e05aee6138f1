#include "core/base/trig.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace enfilade {
namespace {

constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;

struct SineAndCosine {
  float sine;
  float cosine;
};

// Taylor series within 45 degrees of the nearest axis, so that right angles come out exact.
SineAndCosine SinCos(float degrees) {
  const float wrapped = WrapDegrees(degrees);
  const int quadrant = static_cast<int>((wrapped + 45) / 90);
  const float x = (wrapped - static_cast<float>(quadrant) * 90) * kRadiansPerDegree;
  const float xx = x * x;
  const float sine = x * (1 + xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040))));
  const float cosine = 1 + xx * (-0.5F + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx / 40320)));
  // From a table, since a branch on the quadrant could not be predicted.
  const std::array sines = {sine, cosine, -sine, -cosine};
  return {sines[quadrant & 3], sines[(quadrant + 1) & 3]};
}

// The arctangent of rise / run, which is from 0 to 1. Past tan(22.5), measuring from 45 degrees
// keeps the series short.
float AtanDegrees(float rise, float run) {
  const auto from_diagonal = static_cast<float>(rise > 0.41421356F * run);
  const float x = (rise - from_diagonal * run) / (run + from_diagonal * rise);
  const float xx = x * x;
  const float tail = -1.0F / 7 + xx * (1.0F / 9 + xx * (-1.0F / 11));
  const float radians = x * (1 + xx * (-1.0F / 3 + xx * (1.0F / 5 + xx * tail)));
  return 45 * from_diagonal + radians * (1 / kRadiansPerDegree);
}

}  // namespace

float SinDegrees(float degrees) { return SinCos(degrees).sine; }

float CosDegrees(float degrees) { return SinCos(degrees).cosine; }

float Atan2Degrees(float y, float x) {
  const float rise = std::abs(y);
  const float run = std::abs(x);
  if (rise == 0 && run == 0) return 0;
  const float octant = AtanDegrees(std::min(rise, run), std::max(rise, run));
  const float acute = std::abs(90 * static_cast<float>(rise > run) - octant);
  const float upper = std::abs(180 * static_cast<float>(x < 0) - acute);
  return std::copysign(upper, y + 0.0F);  // Adding 0 turns -0 into 0.
}

Vec2 FacingDirection(float facing_degrees) {
  const SineAndCosine facing = SinCos(facing_degrees);
  return {facing.sine, facing.cosine};
}

Vec3 ViewDirection(float facing_degrees, float pitch_degrees) {
  const SineAndCosine pitch = SinCos(pitch_degrees);
  return Lift(FacingDirection(facing_degrees) * pitch.cosine, pitch.sine);
}

float FacingOf(Vec2 direction) { return WrapDegrees(Atan2Degrees(direction.x, direction.y)); }

float PitchOf(Vec3 direction) { return Atan2Degrees(direction.y, Length(Flat(direction))); }

}  // namespace enfilade
