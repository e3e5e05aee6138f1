// Chooses the radius of a bake, so that the widest character fits wherever the navmesh leads.
#pragma once

#include <optional>
#include <string>

#include "core/defs/load.h"

namespace enfilade {

// `level.agent_radius`. If that is unset, it grows to the radius of the widest class in use.
float BakeRadiusFor(const Definitions& definitions);

// A message for the scenario's author, if the radius has grown.
std::optional<std::string> DescribeGrownRadius(const Definitions& definitions);

// A message for the scenario's author, if a class is too wide for a bake of this radius.
std::optional<std::string> DescribeMisfit(const Rules& rules, float bake_radius_meters);

}  // namespace enfilade
