// What a faction believes about pickups and dropped weapons. It knows where pickups belong, and how
// soon they come back. All else it has to see.
#pragma once

#include "core/agent/item.h"
#include "core/base/ticks.h"

namespace enfilade {

struct KnownItem {
  Item item;
  Tick there_tick = 0;        // From when it is expected to be there.
  Tick forget_tick = kNever;  // When a dropped weapon is supposed to have gone.

  bool IsThere(Tick now) const { return now >= there_tick; }

  ENFILADE_FIELDS(KnownItem, (1, item), (2, there_tick), (3, forget_tick));
};

}  // namespace enfilade
