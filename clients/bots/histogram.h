// Percentiles of delays, in memory that does not grow with the length of a run.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace enfilade::bots {

// Each bucket is 1% wider than the last, from 0.01 ms to over an hour.
class Histogram {
 public:
  void Add(double milliseconds) {
    const double bucket = std::log(std::max(milliseconds, kLeast) / kLeast) / std::log(kGrowth);
    ++counts_[std::min<size_t>(std::lround(bucket), counts_.size() - 1)];
    ++total_;
  }

  void Add(const Histogram& other) {
    for (size_t i = 0; i < counts_.size(); ++i) counts_[i] += other.counts_[i];
    total_ += other.total_;
  }

  // The least value that `share` of all do not exceed, to a hundredth, or 0 if there are none.
  double Percentile(double share) const {
    uint64_t seen = 0;
    for (size_t i = 0; i < counts_.size() && total_ > 0; ++i) {
      seen += counts_[i];
      if (seen >= share * total_) return std::round(100 * kLeast * std::pow(kGrowth, i)) / 100;
    }
    return 0;
  }

 private:
  static constexpr double kLeast = 0.01;
  static constexpr double kGrowth = 1.01;

  std::array<uint32_t, 2000> counts_{};
  uint64_t total_ = 0;
};

}  // namespace enfilade::bots
