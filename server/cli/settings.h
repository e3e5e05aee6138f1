// Gives flags their values from ENFILADE_* variables and a configuration file.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <absl/status/status.h>

#include "server/cli/subcommand.h"

namespace enfilade {

Flag ConfigFlag(std::optional<std::string>* path);

// Each of `flags` that was not given on the command line takes its variable, or else its key in the
// file that the ConfigFlag among them names. `--max-matches` is ENFILADE_MAX_MATCHES and
// `max-matches`.
absl::Status ApplySettings(const std::vector<Flag>& flags,
                           const std::function<bool(const Flag&)>& was_given);

}  // namespace enfilade
