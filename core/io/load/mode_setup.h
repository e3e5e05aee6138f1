// What is added to a scenario whose mode lacks bases or objectives, and what a mode needs to be
// played.
#pragma once

#include <string>

#include <absl/status/statusor.h>

#include "core/defs/load.h"
#include "core/sim/model.h"

namespace enfilade {

inline constexpr int kDefaultTeamSize = 5;

// YAML for two sides, red and blue, on a bare level.
absl::StatusOr<std::string> ModeSidesYaml(const Level& level, int team_size, int island);

// YAML for the bases or else the objectives that the mode lacks. Empty if it lacks neither.
absl::StatusOr<std::string> MissingPartsYaml(const Definitions& definitions, const Level& level);

// Fails if the mode lacks the hostile sides that it needs, or a side has no way to an objective.
absl::Status CheckModeIsPlayable(const Model& model);

}  // namespace enfilade
