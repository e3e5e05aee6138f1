// Keeps a soldier to its zone.
#pragma once

#include "core/base/shapes/cylinder.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

struct MutableSoldier;
struct Soldier;

// Sets `soldier.zone`. A zone follows a friend by the blackboard, and an enemy by the soldier's
// beliefs. A soldier who has pulled back, and has no other zone, gets one where it stopped.
void LocateZone(MutableSoldier& soldier);

// The goal itself if the soldier may go there, or else the nearest ground that it may go to.
NavPoint IntoZone(const Soldier& soldier, NavPoint goal);

}  // namespace enfilade
