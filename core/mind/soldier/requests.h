// What minds ask for while they decide in parallel. It is granted afterwards, in a fixed order.
#pragma once

#include <cstdint>
#include <vector>

#include "core/agent/event.h"
#include "core/agent/percept.h"
#include "core/base/ticks.h"
#include "core/level/regions/region_map.h"

namespace enfilade {

struct RouteRequest {
  FactionId faction = 0;
  Tick rank = 0;  // Lower goes first. It is the time of asking, so no request starves.
  Slot slot = kNoSlot;
  int estimated_expansions = 0;
};

// A request for a turn to fire at a target, under `max_shooters_per_target`.
struct ShotClaim {
  FactionId faction = 0;
  Track target = kNoTrack;
  Tick since = 0;
  Slot slot = kNoSlot;
  int most_shooters = 0;
};

// A claim on a place to fight from. Older ones are on the blackboard, so only new ones can clash.
struct PlaceClaim {
  FactionId faction = 0;
  Vec3 position{0};
  Slot slot = kNoSlot;
};

struct SearchMark {
  FactionId faction = 0;
  uint32_t landmark = 0;
};

struct RoomMark {
  FactionId faction = 0;
  RegionId room = kNoRegion;  // It is clear.
};

struct Requests {
  std::vector<RouteRequest> routes;
  std::vector<ShotClaim> shots;
  std::vector<PlaceClaim> places;
  std::vector<SearchMark> marks;
  std::vector<RoomMark> rooms;

  void Clear() {
    routes.clear();
    shots.clear();
    places.clear();
    marks.clear();
    rooms.clear();
  }

  // Moves everything over from `other`.
  void Take(Requests& other) {
    routes.insert(routes.end(), other.routes.begin(), other.routes.end());
    shots.insert(shots.end(), other.shots.begin(), other.shots.end());
    places.insert(places.end(), other.places.begin(), other.places.end());
    marks.insert(marks.end(), other.marks.begin(), other.marks.end());
    rooms.insert(rooms.end(), other.rooms.begin(), other.rooms.end());
    other.Clear();
  }
};

}  // namespace enfilade
