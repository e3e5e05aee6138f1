// What is done with a piece of a level's geometry.
#pragma once

#include <cstdint>

namespace enfilade {

// In order of strength: of those that apply to a triangle, the last here holds.
enum class Treatment : uint8_t {
  kSolid,
  kBlockShotsOnly,
  kBlockSightOnly,
  kBlockMovementOnly,
  kWalkable,
  kIgnore,
};

}  // namespace enfilade
