// A route that keeps out of the enemy's sight where that is worth the time.
#pragma once

#include <span>
#include <vector>

#include "core/level/nav/navmesh.h"
#include "core/mind/navigation/tactical_search.h"

namespace enfilade {

class Danger;
struct Soldier;

struct TacticalRoute {
  // Each is a straight walk from the one before, and the last is the goal. Empty if the soldier
  // knows of no threat, or the search found no way within its limit.
  std::vector<NavPoint> waypoints;
  int work = 0;           // The search's cost, counted as navmesh expansions.
  LinkId link = kNoLink;  // If set, the waypoints end at its start. The rest is searched for later.
};

// Whether a straight walk gets there, without passing inside `dist_enemy_repel` of a threat.
bool IsPlainWalk(const Soldier& soldier, const Danger& danger, Vec3 to);

// Crossing the narrowest places costs an extra `choke_toll` times their time.
TacticalRoute FindTacticalRoute(const Soldier& soldier, NavPoint goal, float choke_toll = 0);

// Turns the points that a search found into a few straight walks, which end at `goal`. There are
// none if the way takes a link.
std::vector<NavPoint> WaypointsAlong(const Soldier& soldier, const Danger& danger,
                                     std::span<const ReachedPoint> way, NavPoint goal);

}  // namespace enfilade
