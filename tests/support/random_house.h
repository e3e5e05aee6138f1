// Houses whose plans are known, for the tests of regions and of fighting indoors.
#pragma once

#include <cstdint>
#include <vector>

#include "core/level/geometry/mesh.h"

namespace enfilade {

struct PlannedOpening {
  Vec3 at{0};  // The middle of its lower edge.
  float facing_degrees = 0;
  float width_meters = 0;
  bool is_door = false;  // Or else a window.
};

// On each storey a hall holds the stairs, and has two rooms on either hand. The house stands at
// any angle in the middle of a field.
struct RandomHouse {
  RandomHouse(uint32_t seed, int storeys);

  Mesh mesh;
  std::vector<Vec3> rooms;  // A place on the floor of each: a storey's hall, and then its rooms.
  std::vector<PlannedOpening> openings;
  Vec3 approach{0};  // Outdoors, 20 m from the front door.
};

}  // namespace enfilade
