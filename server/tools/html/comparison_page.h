// The HTML report of `compare` and `merge`.
#pragma once

#include <string>

#include "enfilade/v1/compare_shard.pb.h"
#include "enfilade/v1/reports.pb.h"

namespace enfilade {

// `matches` is a whole comparison with its plans, and `report` is its summary.
std::string ComparisonPage(const v1::CompareShard& matches, const v1::CompareReport& report);

}  // namespace enfilade
