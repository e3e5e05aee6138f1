// Judges a scenario's `expect` clauses over many seeds, for `test`.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include <absl/status/statusor.h>

#include "core/base/observer.h"
#include "core/base/system/executor.h"
#include "core/sim/model.h"
#include "enfilade/v1/test_report.pb.h"

namespace enfilade {

struct TrialOptions {
  uint32_t first_seed = 1;
  int seeds = 100;
  double seconds = 300;
};

struct Trial {
  v1::ScenarioResult result;  // All but `input` and each clause's `reproduce`.
  std::set<std::string> script_errors;
};

// Refuses a clause that speaks of a time which the matches would not reach.
absl::Status CheckTrial(const Model& model, const TrialOptions& options);

// Fails if a clause names an actor or a zone that appeared in no match. `observer` may be null.
absl::StatusOr<Trial> RunTrial(const std::shared_ptr<const Model>& model,
                               const TrialOptions& options, Executor& executor, Observer* observer);

}  // namespace enfilade
