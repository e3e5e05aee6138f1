// Random numbers as a pure function of (seed, entity, tick, purpose, draw). With no stream to
// advance, one soldier's draws never shift another's, in whatever order threads run.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/ticks.h"
#include "core/base/trig.h"
#include "core/base/vec.h"

namespace enfilade {

// A bijection that spreads every input bit over the whole word (SplitMix64's finalizer).
constexpr uint64_t MixBits(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

// What a draw is for, as a string literal that is hashed at compile time.
class Purpose {
 public:
  consteval Purpose(const char* name) {  // NOLINT(google-explicit-constructor)
    for (const char letter : std::string_view(name)) bits_ = MixBits(bits_ + letter);
  }
  uint64_t bits() const { return bits_; }

 private:
  uint64_t bits_ = 0;
};

// A closed interval to draw from.
template <typename T>
struct Range {
  T min{};
  T max{};
};

class Random {
 public:
  Random(uint64_t seed, uint64_t entity, Tick tick, Purpose purpose)
      : key_(MixBits(MixBits(MixBits(seed + purpose.bits()) + entity) + tick)) {}

  uint64_t Bits() { return MixBits(key_ + ++draws_ * 0x9e3779b97f4a7c15ULL); }

  // From 0 up to, but not including, 1.
  float Unit() { return static_cast<float>(Bits() >> 40) * 0x1p-24F; }

  bool Chance(float probability) { return Unit() < probability; }
  float Between(float min, float max) { return Lerp(min, max, Unit()); }

  // From 0 up to, but not including, `count`.
  uint32_t Below(uint32_t count) { return static_cast<uint32_t>(((Bits() >> 32) * count) >> 32); }

  float In(Range<float> range) { return Between(range.min, range.max); }
  int In(Range<int> range) {
    return range.min + static_cast<int>(Below(range.max - range.min + 1));
  }

  Vec2 Direction() { return FacingDirection(Between(0, 360)); }

  // Uniform over the area. The draws are separate statements, as operand order is unspecified.
  Vec2 InDisc(float radius) {
    const Vec2 direction = Direction();
    return direction * (radius * std::sqrt(Unit()));
  }

 private:
  uint64_t key_;
  uint64_t draws_ = 0;
};

}  // namespace enfilade
