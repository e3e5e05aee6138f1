// The scenario that `tune --out` writes: it includes the input, and patches what the settings did.
#pragma once

#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "core/io/load/load.h"

namespace enfilade {

// By this, a file is known to be one that `tune` wrote.
inline constexpr std::string_view kTunedScenarioOpening = "# Written by `enfilade tune`.\n";

// The YAML of a file at `path` that loads as `request` does, with its settings and level flags. It
// fails if such a file would load as anything else. Each line of `remarks` becomes a comment.
absl::StatusOr<std::string> TunedScenario(const LoadRequest& request, const std::string& path,
                                          const std::string& remarks, Executor& executor);

}  // namespace enfilade
