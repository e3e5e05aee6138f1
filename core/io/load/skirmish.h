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

// In the level's own coordinates.
std::string YamlPoint(const Level& level, Vec3 point);

// The `at`, `facing` and `radius` of a spawn for that many.
std::string MusterYaml(const Level& level, NavPoint at, NavPoint enemy, int soldiers);

absl::Status CheckRoomOnIsland(const Level& level, int soldiers, int island);

}  // namespace enfilade
