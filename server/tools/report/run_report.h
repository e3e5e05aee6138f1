// What `run` says when a match is over.
#pragma once

#include <string>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/reports.pb.h"

namespace enfilade {

// All but `perf` and `conduct`.
v1::RunReport ReportOnMatch(const Model& model, const State& state);

std::string ConductText(const v1::ConductReport& conduct);

// The whole report, as text.
std::string RunReportText(const Model& model, const v1::RunReport& report);

}  // namespace enfilade
