// A standing order from the scenario or a command. It outlasts fights, and death.
#pragma once

#include <cstdint>

#include "core/base/fields.h"
#include "core/base/vec.h"

namespace enfilade {

enum class OrderKind : uint8_t { kNone, kAdvance, kPullBack };

struct Order {
  OrderKind kind = OrderKind::kNone;
  uint32_t number = 0;  // Rises with each order, so that a repeated order counts as a new one.
  Vec3 goal{0};
  uint32_t polygon = 0;
  ENFILADE_FIELDS(Order, (1, kind), (2, number), (3, goal), (4, polygon));
};

}  // namespace enfilade
