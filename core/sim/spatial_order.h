// An order of soldiers in which neighbours on the ground come together.
#pragma once

#include <cstdint>
#include <vector>

#include "core/world/body_index.h"

namespace enfilade {

// The order of two bodies depends on their own places and slots, and on no other body.
class SpatialOrder {
 public:
  // `slots` must come in ascending order.
  void Sort(const BodyIndex& index, std::vector<Slot>& slots);

 private:
  std::vector<Slot> by_low_digit_;
  std::vector<uint16_t> cells_;  // By slot.
};

}  // namespace enfilade
