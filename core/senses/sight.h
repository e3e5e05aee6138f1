// Vision: cones, rays and timers.
//
// A soldier looks for its focus in every tick. Everyone else is sampled on a schedule that depends
// only on the observer's slot and the distance, so a hidden body can never delay the sighting of
// a visible one: five times a second within 20 m, half as often within 40 m, and a quarter beyond.
#pragma once

#include <vector>

#include "core/agent/event.h"
#include "core/agent/intent.h"
#include "core/agent/percept.h"
#include "core/senses/track_book.h"
#include "core/senses/view_cones.h"
#include "core/world/haze.h"
#include "core/world/world.h"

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
  std::vector<SightTimer> timers;  // By slot.
  Slot preferred_target = kNoSlot;
  Slot zone_carrier = kNoSlot;
  // The last focus looked up since a scan, and its index in `timers` (their size if it has none).
  Track focus = kNoTrack;
  uint32_t focus_index = 0;
  // A copy of that timer, so that most ticks leave `timers` out of the cache. Only its
  // `sampled_tick` and `distance_meters` are ever newer than those in `timers`.
  SightTimer focused;

  // Call it after `timers` has changed.
  void FindFocus(Track track);
  void StoreFocused();

  ENFILADE_FIELDS(Eyes, (1, timers), (2, preferred_target), (3, zone_carrier), (4, focus_index),
                  (5, focus), (6, focused));
};

// The faction's first identification of a body. It needs a track, and those are issued in order.
struct Discovery {
  Slot observer = kNoSlot;
  BodyId body;
  Percept percept;
};

struct SightOutput {
  std::vector<Percept>& percepts;
  std::vector<Discovery>& discoveries;
  std::vector<Event>& events;
};

// An enemy who is in a cone and not behind a wall.
struct Sighting {
  Slot slot = kNoSlot;
  ConeMembership where;
  float aim_share = kHeadShare;
  float clarity = 1;  // What smoke and foliage leave of the timers' speed.
};

// An enemy in sight who has a track.
struct Identified {
  Slot slot = kNoSlot;
  Track track = kNoTrack;
  float distance_meters = 0;
};

// One worker's buffers.
struct SightScratch {
  Watched watched;                    // The caller fills this in when a scan is due.
  std::vector<Identified> familiar;   // Those in sight who are among `watched`.
  std::vector<Identified> newcomers;  // Those in sight who are not.
  std::vector<Slot> candidates;
  std::vector<Sighting> sightings;
  std::vector<SightTimer> started;
  std::vector<uint32_t> sighting_by_slot;  // Counted from 1. All are 0 between scans.
};

void Look(const WorldContext& context, const Haze& haze, Slot slot, const Intent& intent,
          const TrackBook& tracks, Eyes& eyes, SightScratch& scratch, const SightOutput& output);

void PrefetchFocus(const WorldContext& context, const Eyes& eyes);

bool IsScanDue(const WorldContext& context, Slot slot);

// Gives a discovery its track, and returns the percept that was waiting for it.
Percept IssueTrack(const Discovery& discovery, TrackBook& tracks, Eyes& eyes);

}  // namespace enfilade
