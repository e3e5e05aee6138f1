// What a match begins from: a scenario, a bare level, a save or a recording.
#pragma once

#include <memory>
#include <optional>

#include "core/io/load/load.h"
#include "core/io/stored/recording.h"
#include "core/io/stored/stored_model.h"
#include "core/sim/state.h"

namespace enfilade {

struct Start {
  std::shared_ptr<const Model> model;  // Null for a recording.
  Provenance provenance;
  std::optional<State> saved;  // With the request's settings patched in.
  std::shared_ptr<const Recording> recording;
};

// `observer`, which may be null, hears of a bake's progress.
absl::StatusOr<Start> LoadStart(const LoadRequest& request, Executor& executor, Observer* observer);

// Warns if the file ends early.
absl::StatusOr<std::shared_ptr<const Recording>> LoadRecording(const LoadRequest& request);

}  // namespace enfilade
