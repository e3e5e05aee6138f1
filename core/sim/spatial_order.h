// An order of the living in which neighbours on the ground come together.
#pragma once

#include <cstdint>
#include <vector>

#include "core/world/body.h"

namespace enfilade {

// The order of two bodies depends on their own places and slots, and on no other body.
class SpatialOrder {
 public:
  void Build(const std::vector<Body>& bodies);
  const std::vector<Slot>& slots() const { return slots_; }

 private:
  std::vector<Slot> slots_;
  std::vector<Slot> by_low_digit_;
  std::vector<uint16_t> cells_;  // By slot.
};

}  // namespace enfilade
