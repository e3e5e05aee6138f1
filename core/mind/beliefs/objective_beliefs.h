// What a faction believes about an objective: what the mode makes public, and what its members saw.
#pragma once

#include "core/agent/objective.h"
#include "core/base/ticks.h"

namespace enfilade {

struct KnownObjective {
  ObjectiveSetup setup;
  ObjectiveStatus status;  // It has a carrier only if he is a friend, or his position is public.
  Tick located_tick = 0;   // When the thing was last known to be at `status.position`.
  Tick changed_tick = 0;   // When the faction learnt of its present owner and whereabouts.

  ENFILADE_FIELDS(KnownObjective, (1, setup), (2, status), (3, located_tick), (4, changed_tick));
};

}  // namespace enfilade
