// Estimates from samples, each with its 95% confidence interval.
#pragma once

#include <span>

#include "enfilade/v1/reports.pb.h"

namespace enfilade {

// Wilson's interval.
v1::Rate RateOf(int count, int trials);

// `b` less `a`, with Newcombe's interval.
v1::Rate DifferenceOf(const v1::Rate& a, const v1::Rate& b);

// Student's interval, of at least one value. A single value gives no interval.
v1::Mean MeanOf(std::span<const double> values);

}  // namespace enfilade
