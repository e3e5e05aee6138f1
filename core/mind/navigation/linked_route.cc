#include "core/mind/navigation/linked_route.h"

#include <utility>

#include "core/level/link_search.h"
#include "core/level/nav/funnel.h"
#include "core/mind/navigation/local_detour.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// What it counts for going to see whether a way is still shut.
constexpr float kLookingTollMeters = 200;

// A found link is no quicker than running, so only a walk with a long way round can be bettered.
bool MayLinksShorten(const Soldier& soldier, const Route& walk) {
  constexpr float kLeastDetourMeters = 4;
  const std::vector<Link>& links = soldier.context.links;
  if (links.empty()) return false;
  if (walk.status != RouteStatus::kComplete || !links.front().rules.name.empty()) return true;
  const Vec3 goal = walk.end.position;
  return PathLength(StraightPath(soldier.navmesh(), walk.polys, soldier.position(), goal)) >
         Distance(soldier.position(), goal) + kLeastDetourMeters;
}

LinkedRoute SearchOver(const Soldier& soldier, const NavOverlay& overlay, int spent) {
  std::optional<RouteSearch>& search = soldier.workspace.route_search;
  if (!search) search.emplace(soldier.navmesh());
  const Navigator& navigator = soldier.mind.navigator;
  const NavPoint goal = navigator.journey.goal;
  Route route = search->Find(soldier.here(), goal, overlay, navigator.search_limit);
  route.expansions += spent;
  if (!MayLinksShorten(soldier, route)) return {std::move(route)};

  const std::vector<Link>& links = soldier.context.links;
  const auto meters_of = [&](LinkId id) {
    return soldier.MayTake(id) ? links[id].seconds * soldier.archetype.body.run_speed : kInfinity;
  };
  LinkPlan plan =
      PlanLinks({soldier.context.level, links, overlay, soldier.here(), goal, meters_of}, *search);
  route.expansions += plan.expansions;
  if (plan.links.empty()) return {std::move(route)};
  Route to_link =
      search->Find(soldier.here(), links[plan.links.front()].from, overlay, navigator.search_limit);
  to_link.expansions += route.expansions;
  return {std::move(to_link), std::move(plan.links)};
}

NavOverlay WithAvoidedRoomsShut(const Soldier& soldier, NavOverlay overlay) {
  const Journey& journey = soldier.mind.navigator.journey;
  const RegionMap& regions = soldier.regions();
  const auto is_avoided = [&](RegionId room) {
    return regions[room].is_room() && room != soldier.region() &&
           room != regions.RegionOf(journey.goal) &&
           soldier.SecondsSince(soldier.faction.rooms.ClearedTick(room)) >=
               soldier.tactics().clear_seconds;
  };
  if (soldier.region() == journey.avoided_room) return overlay;
  for (const RegionId room : regions.JoinedTo({journey.avoided_room}, is_avoided)) {
    for (const PolyId poly : regions[room].polys) overlay.Shut(poly);
  }
  return overlay;
}

}  // namespace

LinkedRoute FindLinkedRoute(const Soldier& soldier) {
  const Navigator& navigator = soldier.mind.navigator;
  const std::optional<NavOverlay> plugged = OverlayWithPlugs(soldier);
  const NavOverlay& overlay = plugged ? *plugged : soldier.faction.overlay;
  LinkedRoute found;
  if (navigator.journey.avoided_room != kNoRegion)
    found = SearchOver(soldier, WithAvoidedRoomsShut(soldier, overlay), 0);
  if (found.route.status == RouteStatus::kUnreachable)
    found = SearchOver(soldier, overlay, found.route.expansions);
  if (found.route.status != RouteStatus::kUnreachable || !navigator.journey.ordered) return found;

  NavOverlay hopeful = overlay;
  if (plugged && navigator.local_detour.plugged_by_friends) {
    hopeful.plugged.clear();
    found = SearchOver(soldier, hopeful, found.route.expansions);
  }
  if (found.route.status != RouteStatus::kUnreachable || overlay.shut.empty()) return found;
  hopeful.shut_toll_meters = kLookingTollMeters;
  return SearchOver(soldier, hopeful, found.route.expansions);
}

}  // namespace enfilade
