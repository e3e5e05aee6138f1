// NLopt's optimisers, as `tune` uses them. No other file includes the library.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace enfilade {

// Runs ISRES, an evolution strategy, in the unit cube. It goes only by rank and keeps no parent, so
// a lucky draw does not last. `losses` has those of every generation so far, in the order given.
std::vector<std::vector<double>> NextGeneration(int dimensions, int population, uint32_t seed,
                                                std::span<const double> losses);

using SmoothFunction = std::function<double(std::span<const double>)>;

// A local minimum between the bounds, by L-BFGS. `start` must lie between them.
std::vector<double> Minimize(const SmoothFunction& function, std::vector<double> start,
                             const std::vector<double>& lower, const std::vector<double>& upper);

}  // namespace enfilade
