// An object with a double-sided material looks right in an editor whichever way it faces, so its
// author cannot see that its floor faces down.
#pragma once

#include <cstddef>
#include <span>

#include "core/level/geometry/mesh.h"

namespace enfilade {

struct TriangleRun {
  size_t begin = 0;
  size_t end = 0;
};

// Flips those of `objects` that face the wrong way, but only in a level that would otherwise be
// refused for it. Returns how many it flipped.
int TurnDoubleSidedUp(std::span<const TriangleRun> objects, Mesh& mesh);

}  // namespace enfilade
