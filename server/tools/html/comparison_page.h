// The HTML report of `compare` and `merge`.
#pragma once

#include <string>

#include "enfilade/v1/compare_shard.pb.h"
#include "enfilade/v1/death_accounts.pb.h"
#include "enfilade/v1/reports.pb.h"

namespace enfilade {

// `matches` is a whole comparison with its plans, and `report` is its summary. `deaths` has an
// account for every series, or for none.
std::string ComparisonPage(const v1::CompareShard& matches, const v1::CompareReport& report,
                           const v1::DeathAccounts& deaths);

}  // namespace enfilade
