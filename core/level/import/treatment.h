// What is done with a piece of a level's geometry.
#pragma once

#include <cstdint>

namespace enfilade {

// From weakest to strongest: where several apply to a triangle, the strongest wins.
enum class Treatment : uint8_t {
  kSolid,
  kBlockShotsOnly,
  kBlockSightOnly,
  kBlockMovementOnly,
  kWalkable,
  kIgnore,
};

}  // namespace enfilade
