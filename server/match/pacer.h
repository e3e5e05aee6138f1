// When the ticks of a real-time match are due.
#pragma once

#include <cstdint>

#include "core/base/ticks.h"
#include "server/match/clock.h"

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

  // Each is reckoned from the start and not from the last, so that no error adds up.
  Instant NextDue() const {
    const std::chrono::nanoseconds whole = std::chrono::seconds(slot_ / rate_.hertz);
    return start_ + whole +
           std::chrono::nanoseconds(slot_ % rate_.hertz * 1'000'000'000 / rate_.hertz);
  }

  void OnTickDone(Instant now) {
    ++slot_;
    ++counts_.ticks;
    if (now <= NextDue()) return;
    ++counts_.overruns;
    const auto behind = static_cast<Tick>(ToSeconds(now - NextDue()) * rate_.hertz);
    const Tick dropped = std::max<Tick>(0, behind - rate_.Period(kLongestCatchUpSeconds));
    slot_ += dropped;
    counts_.dropped += dropped;
  }

  const PaceCounts& counts() const { return counts_; }

 private:
  TickRate rate_;
  Instant start_;
  int64_t slot_ = 0;
  PaceCounts counts_;
};

}  // namespace enfilade
