// Tells quickly, before any real work, what is wrong with a level and what to try.
#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "core/level/geometry/mesh.h"
#include "core/level/level.h"

namespace enfilade {

inline constexpr const char* kScaleAdvice =
    "If its units are not metres, pass --scale: 0.01 for centimetres, 0.0254 for inches, 0.03125 "
    "for Quake units";

// Such as "120 x 8.5 x 96 m".
std::string ExtentText(const Box& bounds);

// An error for what cannot be baked, and warnings for what probably was not meant.
absl::Status Diagnose(const Mesh& mesh, const BakeSettings& settings,
                      std::vector<std::string>& warnings);

bool SeemsToHaveZUp(const Mesh& mesh);

// The error for a level on which the bake found nowhere to stand.
absl::Status NowhereToStand(const Mesh& mesh, const BakeSettings& settings);

}  // namespace enfilade
