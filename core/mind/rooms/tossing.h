// Tossing a grenade through an opening, by one who then steps back behind the wall.
#pragma once

#include <optional>

#include "core/level/regions/region_map.h"

namespace enfilade {

struct Soldier;

struct Toss {
  int grenade_slot = 0;
  Vec3 opening{0};  // On the floor, in its middle.
  Vec3 mark{0};     // On the floor of the room.
  Vec3 shelter{0};  // Where the thrower will be at the burst.
};

// The velocity, from where the soldier is, that brings it nearest the mark, inside the mark's room
// and where walls shelter every friend from its blast.
std::optional<Vec3> FindToss(const Soldier& soldier, const Toss& toss);

}  // namespace enfilade
