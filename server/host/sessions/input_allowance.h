// How much one stream may send.
#pragma once

#include <algorithm>
#include <utility>

#include "server/ops/clock.h"

namespace enfilade {

class InputAllowance {
 public:
  // The burst that is allowed, since what a client sent during a network stall arrives all at once.
  static constexpr double kBurstSeconds = 2;

  InputAllowance(int per_second, Instant now)
      : per_second_(per_second), left_(per_second * kBurstSeconds), refilled_at_(now) {}

  // Returns whether there was that much to spend.
  bool Spend(double inputs, Instant now) {
    const double earned = ToSeconds(now - std::exchange(refilled_at_, now)) * per_second_;
    left_ = std::min(left_ + earned, per_second_ * kBurstSeconds) - inputs;
    return left_ >= 0;
  }

  // An input and an acknowledgement in answer to a snapshot are free, however fast a match runs.
  void OnSnapshot() { left_ += 2; }

  int per_second() const { return per_second_; }

 private:
  int per_second_;
  double left_;
  Instant refilled_at_;
};

}  // namespace enfilade
