// What one call of a script may take.
#pragma once

#include <cstdint>

namespace enfilade {

inline constexpr int64_t kMostInstructionsInCall = 1'000'000;

}  // namespace enfilade
