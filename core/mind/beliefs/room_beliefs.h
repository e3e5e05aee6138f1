// What a faction knows of the rooms that it has been through.
#pragma once

#include <vector>

#include "core/agent/percept.h"
#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/level/regions/region_map.h"

namespace enfilade {

struct ClearedRoom {
  RegionId room = kNoRegion;
  Tick tick = 0;  // When it was last known to be clear.
  ENFILADE_FIELDS(ClearedRoom, (1, room), (2, tick));
};

// A member who fell in or beside an opening, to fire from the room beyond it.
struct DoorwayLoss {
  OpeningId opening = kNoOpening;
  RegionId room = kNoRegion;
  Track enemy = kNoTrack;  // The one whom it was fighting, if any.
  Tick tick = 0;
  ENFILADE_FIELDS(DoorwayLoss, (1, opening), (2, tick), (3, room), (4, enemy));
};

struct RoomBeliefs {
  std::vector<ClearedRoom> cleared;  // By ascending room.
  std::vector<DoorwayLoss> losses;   // The latest, oldest first.

  // kLongAgo if it never was.
  Tick ClearedTick(RegionId room) const;
  void NoteCleared(RegionId room, Tick now);

  // Counts a member's death against the doorway that it fell in or beside, if there is one.
  // `threat` is where it believed that the fire came from.
  void NoteDeath(const RegionMap& regions, NavPoint at, Vec3 threat, Track enemy, Tick now);

  ENFILADE_FIELDS(RoomBeliefs, (1, cleared), (2, losses));
};

}  // namespace enfilade
