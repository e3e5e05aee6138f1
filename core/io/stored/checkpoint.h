// A match between two ticks, whole: what is saved, branched and explained.
#pragma once

#include <memory>
#include <span>
#include <string>

#include <absl/status/status.h>

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

struct Checkpoint {
  std::shared_ptr<const Model> model;
  State state;
};

// Applies settings as the `patch` command would, but at once. With none it does nothing.
absl::Status PatchCheckpoint(std::span<const std::string> sets, Checkpoint& checkpoint);

// Whether the state's lists have the lengths that the model calls for, and its main indices are in
// range.
bool FitsItsModel(const Checkpoint& checkpoint);

// For a state of another simulation version or another bake. Who is where, what they carry, know
// and have been told, and the mission are kept; routes, positions and plans are made again.
// `saved_state` is what the state was loaded from.
absl::Status MigrateState(std::string_view saved_state, Checkpoint& checkpoint);

}  // namespace enfilade
