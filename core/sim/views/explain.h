// Explains a soldier by stepping a copy of the state with a sink attached.
#pragma once

#include <string>

#include <absl/status/statusor.h>

#include "core/base/system/executor.h"
#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/explanations.pb.h"

namespace enfilade {

// For a living AI soldier, or a faction's commander. `state` is taken by value, as it is the copy
// that gets stepped: a server copies under its lock, and explains outside it.
absl::StatusOr<v1::Explanation> Explain(const Model& model, State state, const std::string& name,
                                        Executor& executor);

}  // namespace enfilade
