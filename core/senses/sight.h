// Vision: cones, rays and timers.
//
// Attention is bounded. A soldier follows its focus, the nearest few enemies that it can see, and
// whoever shoots at it. Rays go out in order of distance until enough are visible, so a hidden body
// changes the cost of a scan but never its result. A scan reaches 20 m five times a second, 40 m
// half as often, and the cones' whole range a quarter as often. While it is engaged, it scans a
// third as often for half as many others, and its peripheral cone ends at 20 m.
#pragma once

#include <vector>

#include "core/agent/event.h"
#include "core/agent/intent.h"
#include "core/senses/cone_search.h"
#include "core/senses/eyes.h"
#include "core/senses/track_book.h"
#include "core/world/haze.h"
#include "core/world/world.h"

namespace enfilade {

// The faction's first identification of a body. It needs a track, and those are issued in order.
struct Discovery {
  Slot observer = kNoSlot;
  BodyId body;
  Percept percept;
};

// One soldier who looks, and where its findings go.
struct Onlooker {
  const WorldContext& context;
  const Haze& haze;
  Slot slot;
  const Intent& intent;
  const TrackBook& tracks;
  Eyes& eyes;

  std::vector<Percept>& percepts;
  std::vector<Discovery>& discoveries;
  std::vector<Event>& events;
};

// One worker's buffers.
struct SightScratch {
  std::vector<Slot> candidates;
  std::vector<Sighting> in_cones;
};

// It looks at its focus before each shot, and five times a second; or ten, if that is near or
// hidden.
inline bool IsLookDue(const Intent& intent, const Gun& gun, const Eyes& eyes, Tick now) {
  return now >= eyes.next_look || intent.focus != eyes.focus ||
         (intent.fire && eyes.focused.seen && gun.ready());
}

// For a tick between scans in which a look is due, or a bullet has come.
void Watch(const Onlooker& onlooker);

bool IsScanDue(const WorldContext& context, Slot slot, const Eyes& eyes);
void Scan(const Onlooker& onlooker, SightScratch& scratch);

void PrefetchFocus(const WorldContext& context, const Eyes& eyes);

// Gives a discovery its track, and returns the percept that was waiting for it.
Percept IssueTrack(const Discovery& discovery, TrackBook& tracks, Eyes& eyes);

}  // namespace enfilade
