// Plays one scenario over many seeds, for `compare`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/base/executor.h"
#include "core/base/observer.h"
#include "core/sim/model.h"
#include "enfilade/v1/reports.pb.h"

namespace enfilade {

struct SeriesOptions {
  uint32_t first_seed = 1;
  int seeds = 100;
  double seconds = 300;
  bool swap_sides = true;
};

// The rules with the two sides in each other's places: the first spawn of one takes the place,
// facing, radius, order, path and zone of the other's first, and so on. Nothing unless exactly two
// factions have spawns, and as many each.
std::optional<Rules> WithSidesSwapped(const Rules& rules);

// Every second seed has the sides swapped, if they can be. `observer` may be null.
v1::SeriesReport PlaySeries(const std::shared_ptr<const Model>& model, const SeriesOptions& options,
                            Executor& executor, Observer* observer);

// Wilson's 95% interval.
v1::Rate RateOf(int count, int trials);

// `b` less `a`, with Newcombe's 95% interval.
v1::Rate DifferenceOf(const v1::Rate& a, const v1::Rate& b);

}  // namespace enfilade
