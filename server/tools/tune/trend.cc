#include "server/tools/tune/trend.h"

#include <cmath>
#include <utility>

#include "server/tools/tune/optimisers.h"

namespace enfilade {
namespace {

// A term is expected to be about this large, which keeps the fit finite when nobody ever wins.
constexpr double kUsualTerm = 5;
constexpr double kLargestTerm = 100;
// Of one fight's figure, as a share of its usual size.
constexpr double kUsualScatter = 0.4;

double NearnessOf(const Candidate& one, const Candidate& other, double width) {
  const double squares = SquaredGap(one, other) / (width * width);
  return std::pow(1 + squares / static_cast<double>(one.size()), -2);
}

}  // namespace

Trend::Trend(std::span<const Tryout> tryouts, Candidate center, const Options& options)
    : center_(std::move(center)), options_(options) {
  std::vector<double> weights;
  double total = 1;
  for (const Tryout& tryout : tryouts) {
    weights.push_back(tryout.fights * NearnessOf(tryout.candidate, center_, options.width));
    total += weights.back();
  }
  // The negative logarithm of the terms' likelihood, for each fight.
  const auto misfit = [&](std::span<const double> terms) {
    double sum = 0;
    for (const double term : terms) sum += std::pow(term / kUsualTerm, 2) / 2;
    for (size_t i = 0; i < tryouts.size(); ++i) {
      if (tryouts[i].fights == 0) continue;
      const double line = Linear(terms, tryouts[i].candidate);
      const double seen = tryouts[i].Mean(options.goal) / options.scale;
      sum += weights[i] *
             (options.is_share
                  ? std::max(line, 0.0) + std::log1p(std::exp(-std::abs(line))) - seen * line
                  : std::pow((line - seen) / kUsualScatter, 2) / 2);
    }
    return sum / total;
  };
  const size_t count = center_.size() + 1;
  terms_ = Minimize(misfit, std::vector<double>(count), std::vector(count, -kLargestTerm),
                    std::vector(count, kLargestTerm));
}

double Trend::At(std::span<const double> candidate) const {
  const double line = Linear(terms_, candidate);
  return options_.is_share ? 1 / (1 + std::exp(-line)) : line * options_.scale;
}

double Trend::Linear(std::span<const double> terms, std::span<const double> candidate) const {
  double sum = terms.back();
  for (size_t i = 0; i < center_.size(); ++i) sum += terms[i] * (candidate[i] - center_[i]);
  return sum;
}

}  // namespace enfilade
