// The drones' navigator. A drone hops between nodes, which are the navmesh's vertices, by what it
// can see from where it stands. It plans no route, and so can get lost.
#pragma once

#include "core/base/ticks.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

struct Nodes;
struct MutableSoldier;
struct Soldier;

Nodes FindNodes(const Navmesh& navmesh);

struct HopSettings {
  float hop_meters = 0;
  float retreat_meters = 0;
};

// Whether this tick is the soldier's turn in its group.
bool IsTurnToThink(const Soldier& soldier);
// For a soldier whose archetype takes turns.
Tick NextTurnToThink(const Soldier& soldier);

// One thought of a drone's fight: it fires if it can, and on its turn hops to a node in its zone.
// Returns whether it can plainly see that the target's last known position is empty.
bool FightByHops(MutableSoldier& soldier, const HopSettings& hops, Tick& next_hop);

}  // namespace enfilade
