#include "server/tools/report/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace enfilade {
namespace {

constexpr double kZ = 1.959964;

// The 97.5th percentile of Student's t. Beyond the table, Fisher's expansion is within 0.001.
double StudentT(size_t degrees_of_freedom) {
  constexpr std::array kFew = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365};
  if (degrees_of_freedom <= kFew.size()) return kFew[degrees_of_freedom - 1];
  const auto n = static_cast<double>(degrees_of_freedom);
  return kZ + 2.372272 / n + 2.822499 / (n * n) + 2.555850 / (n * n * n);
}

}  // namespace

v1::Rate RateOf(int count, int trials) {
  const double n = trials;
  const double share = count / n;
  const double center = share + kZ * kZ / (2 * n);
  const double spread = kZ * std::sqrt((share * (1 - share) + kZ * kZ / (4 * n)) / n);
  const double scale = 1 + kZ * kZ / n;
  v1::Rate rate;
  rate.set_value(share);
  rate.set_low(std::clamp((center - spread) / scale, 0.0, share));
  rate.set_high(std::clamp((center + spread) / scale, share, 1.0));
  return rate;
}

v1::Rate DifferenceOf(const v1::Rate& a, const v1::Rate& b) {
  v1::Rate difference;
  difference.set_value(b.value() - a.value());
  difference.set_low(difference.value() - std::hypot(b.value() - b.low(), a.high() - a.value()));
  difference.set_high(difference.value() + std::hypot(b.high() - b.value(), a.value() - a.low()));
  return difference;
}

v1::Mean MeanOf(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  v1::Mean mean;
  mean.set_value(std::accumulate(values.begin(), values.end(), 0.0) / count);
  if (values.size() < 2) return mean;
  double squares = 0;
  for (const double value : values) squares += (value - mean.value()) * (value - mean.value());
  const double reach = StudentT(values.size() - 1) * std::sqrt(squares / (count - 1) / count);
  mean.set_low(mean.value() - reach);
  mean.set_high(mean.value() + reach);
  return mean;
}

}  // namespace enfilade
