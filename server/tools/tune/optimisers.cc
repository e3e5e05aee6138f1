#include "server/tools/tune/optimisers.h"

#include <memory>
#include <new>
#include <utility>

#include <nlopt.h>

namespace enfilade {
namespace {

using Optimiser = std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)>;

// `objective` takes a point, and the place for its gradient or null.
template <typename Objective>
Optimiser NewOptimiser(nlopt_algorithm algorithm, size_t dimensions, Objective& objective) {
  Optimiser optimiser(nlopt_create(algorithm, dimensions), nlopt_destroy);
  if (optimiser == nullptr) throw std::bad_alloc();
  const auto call = [](unsigned size, const double* point, double* gradient, void* data) {
    return (*static_cast<Objective*>(data))(std::vector<double>(point, point + size), gradient);
  };
  nlopt_set_min_objective(optimiser.get(), call, &objective);
  return optimiser;
}

}  // namespace

// NLopt asks for one loss at a time, and a generation must be played together to use every core.
// So it is run again from the same seed with the known losses, and what it asks next is noted.
std::vector<std::vector<double>> NextGeneration(int dimensions, int population, uint32_t seed,
                                                std::span<const double> losses) {
  std::vector<std::vector<double>> generation;
  size_t asked = 0;
  auto replay = [&](std::vector<double> point, double* /*gradient*/) {
    if (asked < losses.size()) return losses[asked++];
    generation.push_back(std::move(point));
    return 0.0;
  };
  const Optimiser optimiser = NewOptimiser(NLOPT_GN_ISRES, dimensions, replay);
  nlopt_set_lower_bounds1(optimiser.get(), 0);
  nlopt_set_upper_bounds1(optimiser.get(), 1);
  nlopt_set_population(optimiser.get(), population);
  nlopt_set_maxeval(optimiser.get(), static_cast<int>(losses.size()) + population);
  nlopt_srand(seed);
  std::vector<double> middle(dimensions, 0.5);
  double least = 0;
  nlopt_optimize(optimiser.get(), middle.data(), &least);
  return generation;
}

std::vector<double> Minimize(const SmoothFunction& function, std::vector<double> start,
                             const std::vector<double>& lower, const std::vector<double>& upper) {
  constexpr double kNudge = 1e-6;
  constexpr int kMostEvaluations = 200;
  // The best is kept here, as a search that ends in rounding errors need not leave it.
  std::vector<double> best = start;
  double least = function(start);
  auto evaluate = [&](std::vector<double> point, double* gradient) {
    const double value = function(point);
    if (value < least) {
      least = value;
      best = point;
    }
    for (size_t i = 0; gradient != nullptr && i < point.size(); ++i) {
      const double place = std::exchange(point[i], point[i] + kNudge);
      gradient[i] = (function(point) - value) / kNudge;
      point[i] = place;
    }
    return value;
  };
  const Optimiser optimiser = NewOptimiser(NLOPT_LD_LBFGS, start.size(), evaluate);
  nlopt_set_lower_bounds(optimiser.get(), lower.data());
  nlopt_set_upper_bounds(optimiser.get(), upper.data());
  nlopt_set_maxeval(optimiser.get(), kMostEvaluations);
  nlopt_set_xtol_abs1(optimiser.get(), kNudge);
  double last = 0;
  nlopt_optimize(optimiser.get(), start.data(), &last);
  return best;
}

}  // namespace enfilade
