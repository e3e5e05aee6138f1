// The drone's navigator, `guess`. It hops between nodes, which are the navmesh's vertices, by what
// it can see from where it stands. It plans no route, and so can get lost.
#pragma once

#include <optional>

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

// One tick of a drone's fight: it fires if it can, and on its turn picks a node and hops there. It
// keeps to its zone. Returns whether it has the last known position in plain view, and empty.
bool FightByHops(MutableSoldier& soldier, const HopSettings& hops, Tick& next_hop);

}  // namespace enfilade
