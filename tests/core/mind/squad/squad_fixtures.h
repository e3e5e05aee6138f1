// Ground and questions that the tests of squads share.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "tests/support/battle.h"

namespace enfilade {

// Short low walls in staggered rows, across the way from -Z to +Z.
inline Mesh FieldOfWalls() {
  std::vector<Box> walls;
  for (int row = -4; row <= 4; ++row) {
    for (int column = -3; column <= 3; ++column) {
      const Vec3 middle(static_cast<float>(10 * column + 5 * (row % 2)), 0,
                        10.0F * static_cast<float>(row));
      walls.push_back({middle - Vec3(2, 0, 0.2), middle + Vec3(2, 1.2, 0.2)});
    }
  }
  return GroundWith(walls);
}

inline const Plan& PlanOfFirstSquad(const Battle& battle) {
  return battle.state().squads.front().plan;
}

inline bool RunUntilManeuver(Battle& battle, Maneuver maneuver, double seconds) {
  return battle.RunUntil([&] { return PlanOfFirstSquad(battle).maneuver == maneuver; }, seconds);
}

inline std::vector<Slot> LivingMembers(const Battle& battle) {
  const Squad& squad = battle.state().squads.front();
  std::vector<Slot> slots;
  for (const Slot slot : squad.members) {
    if (battle.state().world.bodies[slot].alive()) slots.push_back(slot);
  }
  return slots;
}

inline Vec3 CenterOfSquad(const Battle& battle) {
  const std::vector<Slot> slots = LivingMembers(battle);
  Vec3 sum(0);
  for (const Slot slot : slots) sum += battle.state().world.bodies[slot].position();
  return sum / static_cast<float>(slots.size());
}

}  // namespace enfilade
