// Simulated time. Durations are authored in seconds and kept in ticks.
#pragma once

#include <algorithm>
#include <cstdint>

namespace enfilade {

// A moment, counted from the start of the match, or a duration.
using Tick = int64_t;

// Far enough from 0 to mean "long ago" or "never", yet adding a duration cannot overflow.
inline constexpr Tick kLongAgo = -(Tick{1} << 40);
inline constexpr Tick kNever = Tick{1} << 40;

struct TickRate {
  int hertz = 30;

  float tick_seconds() const { return 1.0F / static_cast<float>(hertz); }
  float Seconds(Tick ticks) const { return static_cast<float>(ticks) / static_cast<float>(hertz); }

  // To the nearest tick.
  Tick Ticks(double seconds) const { return static_cast<Tick>(2 * seconds * hertz + 1) / 2; }

  // For something that repeats, and so needs at least a tick.
  Tick Period(double seconds) const { return std::max<Tick>(1, Ticks(seconds)); }
  // A soldier scans, listens and thinks once in this many ticks: five times a second, or just over.
  Tick think_period() const { return hertz / 5; }
};

// True once a period, at a phase set by `slot`, so that periodic work spreads evenly over ticks.
inline bool IsDue(Tick now, uint32_t slot, Tick period) { return (now + slot) % period == 0; }

// The first tick after `now` that is due.
inline Tick NextDue(Tick now, uint32_t slot, Tick period) {
  return now + period - (now + slot) % period;
}

}  // namespace enfilade
