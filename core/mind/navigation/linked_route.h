// The shortest route for a soldier's journey, through doors and over links.
#pragma once

#include <vector>

#include "core/agent/intent.h"
#include "core/level/nav/route_search.h"

namespace enfilade {

struct Soldier;

struct LinkedRoute {
  Route route;  // To the first link, if there is any. Its expansions are those of all the searches.
  std::vector<LinkId> links;
};

// For an order, the route may lead through friends who stand in the way, or up to a blocker that
// the soldier believes to stand, if there is no other.
LinkedRoute FindLinkedRoute(const Soldier& soldier);

}  // namespace enfilade
