// From the matches of a comparison to its figures. Nothing here plays a match, so merged shards
// give exactly what one run gives.
#pragma once

#include <string>
#include <vector>

#include "enfilade/v1/compare_shard.pb.h"
#include "enfilade/v1/death_accounts.pb.h"
#include "enfilade/v1/reports.pb.h"

namespace enfilade {

// The length of each match.
std::vector<double> SecondsOf(const v1::SeriesRecord& record);

// The distinct script errors of a series, in the order in which they first came.
std::vector<v1::SeriesError> ScriptErrorsOf(const v1::SeriesRecord& record);
std::string ScriptErrorText(const v1::SeriesError& error);

// For both, each series must have at least one match.
v1::SeriesReport SummarizeSeries(const v1::SeriesRecord& record);
v1::CompareReport SummarizeComparison(const v1::CompareShard& matches);

// For a Rate or a Mean that is a change: whether its interval leaves out zero.
template <typename Change>
bool IsClear(const Change& change) {
  return change.low() > 0 || change.high() < 0;
}

// `deaths` has an account for every series, or for none.
std::string ComparisonText(const v1::CompareReport& report, const v1::DeathAccounts& deaths);

}  // namespace enfilade
