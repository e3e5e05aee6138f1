// Parameter sweeps: every combination of some settings' values.
#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/compare_shard.pb.h"

namespace enfilade {

using SweepAxes = google::protobuf::RepeatedPtrField<v1::SweepAxis>;

// Each flag is KEY.PATH=V1,V2,... A comma inside brackets, braces or quotes belongs to its value.
absl::StatusOr<SweepAxes> ParseSweeps(const std::vector<std::string>& flags);

// Refuses an axis with no values, and too many combinations.
absl::Status CheckSweepSize(const SweepAxes& axes);

// The settings of each combination, with the last axis changing fastest. With no axes there is
// one combination, which has no settings.
std::vector<std::vector<std::string>> SweepSettings(const SweepAxes& axes);

}  // namespace enfilade
