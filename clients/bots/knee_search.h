// Finds the largest count that passes a trial, by doubling and then halving the gap.
#pragma once

#include <algorithm>
#include <optional>

namespace enfilade::bots {

class KneeSearch {
 public:
  KneeSearch(int first, int most) : first_(first), most_(most) {}

  // The count to try, or nothing once the knee is known to within an eighth.
  std::optional<int> Next() const {
    if (failed_ == 0) {
      if (held_ == most_) return std::nullopt;
      return std::min(held_ == 0 ? first_ : 2 * held_, most_);
    }
    if (failed_ - held_ <= std::max(1, held_ / 8)) return std::nullopt;
    return (held_ + failed_) / 2;
  }

  void Record(int count, bool held) {
    if (held) {
      held_ = count;
    } else {
      failed_ = count;
    }
  }

  // The largest count that passed, or 0.
  int held() const { return held_; }

 private:
  int first_;
  int most_;
  int held_ = 0;
  int failed_ = 0;  // The least count that failed, if any has.
};

}  // namespace enfilade::bots
