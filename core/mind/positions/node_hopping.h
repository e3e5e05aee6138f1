// The drone's navigator, `guess`. It hops between nodes, which are the navmesh's vertices, by what
// it can see from where it stands. It plans no route, and so can get lost.
#pragma once

#include <optional>
#include <vector>

#include "core/base/shapes/point_grid.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

struct Contact;
struct Soldier;

struct Nodes {
  std::vector<NavPoint> points;
  PointGrid grid;
};

Nodes FindNodes(const Navmesh& navmesh);

struct HopSettings {
  float hop_meters = 0;
  float retreat_meters = 0;
};

// Whether this tick is the soldier's turn in its group.
bool IsTurnToThink(const Soldier& soldier);

// One tick of a drone's fight: it fires if it can, and on its turn picks a node and hops there. It
// keeps to its zone. Returns whether it has the last known position in plain view, and empty.
bool FightByHops(Soldier& soldier, const HopSettings& hops, Tick& next_hop);

}  // namespace enfilade
