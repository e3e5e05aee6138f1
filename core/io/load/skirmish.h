// The scenario that a bare level gets: red against blue, from far ends of one island.
#pragma once

#include <optional>
#include <string>

#include <absl/status/statusor.h>

#include "core/level/level.h"

namespace enfilade {

inline constexpr int kDefaultSkirmishSoldiers = 24;

// The skirmish's whole scenario, except for its `level`.
absl::StatusOr<std::string> SkirmishYaml(const Level& level, int soldiers, int island);

// If another island scores nearly as well as the first: which was taken, and how to change that.
std::optional<std::string> DoubtAboutPlaySpace(const Level& level);

}  // namespace enfilade
