// What a soldier has in sight, or is on the way to making out.
#pragma once

#include <vector>

#include "core/agent/percept.h"
#include "core/base/ids.h"
#include "core/base/ticks.h"

namespace enfilade {

// The timers for one enemy who is in view, or lately was. They run from 0 to 1.
struct SightTimer {
  BodyId body;
  Track track = kNoTrack;  // Set once this soldier has identified it.
  float direct = 0;
  float peripheral = 0;
  float distance_meters = 0;         // When it was last in view.
  int32_t sampled_tick = INT32_MIN;  // Narrow, so that two timers fit in a cache line.
  bool seen = false;                 // In view and identified.

  ENFILADE_FIELDS(SightTimer, (1, body), (2, track), (3, direct), (4, peripheral),
                  (5, distance_meters), (6, sampled_tick), (7, seen));
};

struct Eyes {
  // The timer of the focus is kept apart, as it alone is read between scans.
  Track focus = kNoTrack;
  SightTimer focused;       // For no body, if the focus has no timer.
  Tick next_look = kNever;  // At the focus.
  // Its focus is in sight, or it is just turning to another who is. Its attention then narrows.
  bool engaged = false;
  std::vector<SightTimer> timers;

  // It overlooks enemies beyond this distance, as it has enough nearer ones to attend to.
  float attention_meters = kInfinity;
  Slot preferred_target = kNoSlot;
  Slot zone_carrier = kNoSlot;

  bool IsBusy() const { return engaged || attention_meters != kInfinity; }
  void Refocus(Track track);
  // Null if that slot has none.
  SightTimer* TimerFor(Slot slot);
  const SightTimer* TimerFor(Slot slot) const;
  std::vector<SightTimer> AllTimers() const;
  void ClearTimers();

  ENFILADE_FIELDS(Eyes, (1, timers), (2, preferred_target), (3, zone_carrier), (7, focus),
                  (8, focused), (9, attention_meters), (10, next_look), (11, engaged));
};

}  // namespace enfilade
