// Gets a soldier to a goal: asks for a route, follows its corridor, and notices when it is stuck.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/agent/intent.h"
#include "core/base/ticks.h"
#include "core/level/level.h"
#include "core/level/links.h"
#include "core/level/nav/route_search.h"
#include "core/mind/state/navigation_state.h"

namespace enfilade {

struct MutableSoldier;
struct Soldier;

// Costs nothing if the soldier is already on its way to about the same place. A goal outside the
// soldier's zone is moved into it.
void GoTo(MutableSoldier& soldier, Journey journey);

// Like GoTo, for one who knows the straight walks that lead there, and so needs no route.
void GoAlong(MutableSoldier& soldier, const Journey& journey, std::span<const NavPoint> waypoints);

// Goes to the reachable ground nearest to a believed position, which may be in a wall or on a roof.
void GoNear(MutableSoldier& soldier, Vec3 position, Journey journey);

// Like GoNear, but `guess` may be far off the level. The soldier then goes part of the way.
void GoTowards(MutableSoldier& soldier, Vec3 guess, Journey journey);

// A sidestep with no route. Returns whether the soldier has reached `point`.
bool StepTo(MutableSoldier& soldier, Vec3 point);

void Halt(Navigator& navigator);

// Call it when the faction learns that a blocker has changed.
void Reroute(const NavOverlay& overlay, Tick now, Navigator& navigator);

// Replaces Steer while the body is on a link, and asks for a new route from where it lands.
void RideLink(Tick now, Navigator& navigator);

// Runs all through a journey. It writes the intent's movement and asks for routes.
void Steer(MutableSoldier& soldier);

// For how long it can keep its direction without being steered.
Tick TicksOfClearRun(const Soldier& soldier);

// Answers a granted request, and returns the expansions that it took.
int FindRoute(MutableSoldier& soldier);

// For explanations.
std::string_view ProgressName(const Navigator& navigator);
std::vector<Vec3> RouteAhead(const Level& level, const std::vector<Link>& links, NavPoint from,
                             Navigator navigator);

}  // namespace enfilade
