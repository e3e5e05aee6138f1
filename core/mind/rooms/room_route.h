// Routes from room to room, which keep away from doorways where friends have died.
#pragma once

#include <vector>

#include <absl/functional/function_ref.h>

#include "core/mind/beliefs/room_beliefs.h"

namespace enfilade {

struct Soldier;

struct RoomStep {
  OpeningId opening = kNoOpening;
  RegionId into = kNoRegion;
  float meters = 0;  // From the start, with tolls for doors and danger.
};

struct RoomQuery {
  NavPoint from;
  absl::FunctionRef<bool(RegionId)> is_goal;
  // What passing through a region adds, in metres. Infinite if it may not be passed.
  absl::FunctionRef<float(RegionId)> toll_of;
  float most_meters = 0;
  OpeningId avoided = kNoOpening;
};

// To the nearest goal but the region that it starts in. Empty if there is none.
std::vector<RoomStep> FindRoomRoute(const Soldier& soldier, const RoomQuery& query);

struct DoorwayDanger {
  int deaths = 0;
  float danger = 0;  // Each death counts 1 at first, and fades to nothing.

  // Whether so many have just died there that anyone else would only follow them.
  bool IsDeadly() const { return deaths >= 2 && danger > 0.5F; }
};

// Of going through the opening into the room. It ends when the killer is known to be dead, or the
// room has been cleared.
DoorwayDanger DangerOf(const Soldier& soldier, OpeningId opening, RegionId room);

}  // namespace enfilade
