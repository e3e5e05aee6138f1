// Moves the positions in a message between a level's own coordinates and the simulation's.
#pragma once

#include "core/base/vec.h"
#include "core/defs/schema/schema.h"

namespace enfilade {

// Adds `offset` to every point that is set, at any depth. Sizes and velocities stay as they are.
void ShiftPositions(Message& message, glm::dvec3 offset);

template <typename AnyMessage>
AnyMessage Shifted(AnyMessage message, glm::dvec3 offset) {
  ShiftPositions(message, offset);
  return message;
}

}  // namespace enfilade
