// Trigonometry in degrees, from + - * / alone. The C library's results differ between versions
// and CPUs; these give the same bits everywhere, and are right to about one part in a million.
#pragma once

#include <cmath>

#include "core/base/vec.h"

namespace enfilade {

float SinDegrees(float degrees);
float CosDegrees(float degrees);

// From -180 to 180; 0 when both arguments are 0.
float Atan2Degrees(float y, float x);

// The same angle, from 0 up to 360.
inline float WrapDegrees(float degrees) {
  // fmod is exact, so every C library agrees on it.
  const float rest = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360.0F);
  const float wrapped = rest < 0 ? rest + 360 : rest;
  return wrapped < 360 ? wrapped : 0;
}

// The shortest turn from one angle to another, from -180 to 180.
inline float TurnDegrees(float from, float to) {
  const float turn = WrapDegrees(to - from);
  return turn > 180 ? turn - 360 : turn;
}

// Facing 0 looks along +Z and 90 along +X. Positive pitch looks up.
Vec2 FacingDirection(float facing_degrees);
Vec3 ViewDirection(float facing_degrees, float pitch_degrees);
float FacingOf(Vec2 direction);
float PitchOf(Vec3 direction);

}  // namespace enfilade
