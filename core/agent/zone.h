// A place that soldiers are told to keep to.
#pragma once

#include <string>

#include "core/base/ids.h"
#include "core/base/shapes/cylinder.h"

namespace enfilade {

inline constexpr int kNoZone = -1;

// `shape` is as it was defined. A zone that follows someone does not move here: each soldier moves
// its own copy, to where it believes that character is.
struct Zone {
  std::string name;
  Cylinder shape;
  std::string follow;
  Slot carrier = kNoSlot;  // The slot of `follow`, while there is such a character.
  ENFILADE_FIELDS(Zone, (1, name), (2, shape), (3, follow), (4, carrier));
};

}  // namespace enfilade
