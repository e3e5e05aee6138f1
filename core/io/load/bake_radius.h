// Chooses the radius of a bake, so that the widest character fits wherever the navmesh leads.
#pragma once

#include <optional>
#include <string>

#include "core/defs/load.h"

namespace enfilade {

// `level.agent_radius`. If that is unset, it grows to the radius of the widest class in use.
float BakeRadiusFor(const Definitions& definitions);

// For the scenario's author, if the radius has grown.
std::optional<std::string> DescribeGrownRadius(const Definitions& definitions);

// For the same, if somebody is wider than a bake of this radius has room for.
std::optional<std::string> DescribeMisfit(const Rules& rules, float bake_radius_meters);

}  // namespace enfilade
