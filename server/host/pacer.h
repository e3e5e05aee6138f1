// When the ticks of a real-time match are due.
#pragma once

#include <cstdint>

#include "core/base/ticks.h"
#include "server/ops/clock.h"

namespace enfilade {

struct PaceCounts {
  int64_t ticks = 0;
  int64_t overruns = 0;  // Ticks that finished after the next was due.
  int64_t dropped = 0;   // Ticks of real time that the match gave up catching.
};

class Pacer {
 public:
  static constexpr double kLongestCatchUpSeconds = 0.25;

  Pacer(TickRate rate, Instant start) : rate_(rate), start_(start) {}

  // Due times count from the start and not from the last tick, so that errors do not add up.
  Instant NextDue() const {
    const std::chrono::duration<double> seconds(static_cast<double>(slot_) / hertz());
    return start_ + std::chrono::round<Duration>(seconds);
  }

  // Call it after a pause, or for a change of speed. The counts are kept.
  void Restart(Instant start, double speed) {
    start_ = start;
    speed_ = speed;
    slot_ = 0;
  }

  void OnTickDone(Instant now) {
    ++slot_;
    ++counts_.ticks;
    if (now <= NextDue()) return;
    ++counts_.overruns;
    const auto behind = static_cast<Tick>(ToSeconds(now - NextDue()) * hertz());
    const Tick dropped = std::max<Tick>(0, behind - rate_.Period(kLongestCatchUpSeconds * speed_));
    slot_ += dropped;
    counts_.dropped += dropped;
  }

  const PaceCounts& counts() const { return counts_; }

 private:
  double hertz() const { return rate_.hertz * speed_; }

  TickRate rate_;
  Instant start_;
  double speed_ = 1;
  int64_t slot_ = 0;
  PaceCounts counts_;
};

}  // namespace enfilade
