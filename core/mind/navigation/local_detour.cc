#include "core/mind/navigation/local_detour.h"

#include <algorithm>

#include "core/mind/navigation/navigator.h"
#include "core/mind/navigation/navmap.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// Steering and yielding settle most meetings sooner than this.
constexpr float kHeldUpSeconds = 0.4F;
// Hold-ups this close together count as one, as when sliding to and fro between two bodies.
constexpr float kSameHoldUpSeconds = 0.5F;
constexpr float kNavmapPeriodSeconds = 1;
constexpr float kShutSeconds = 2;
constexpr float kPluggedSeconds = 15;

// The last free point of the route on the navmap, if there is a bystander before it.
std::optional<Vec3> RouteBeyond(const Soldier& soldier, std::span<const Bystander> bystanders) {
  constexpr float kAheadMeters = Navmap::kReachMeters - 1;
  Navigator first_leg = soldier.mind.navigator;
  first_leg.links.clear();
  const std::vector<Vec3> route =
      RouteAhead(soldier.context.level, soldier.context.links, soldier.here(), first_leg);
  std::optional<Vec3> beyond;
  bool obstructed = false;
  for (size_t i = 1; i < route.size(); ++i) {
    const Vec3 leg = route[i] - route[i - 1];
    const int steps = 1 + static_cast<int>(Length(leg) / Navmap::kCellMeters);
    for (int step = 1; step <= steps; ++step) {
      const Vec3 point = route[i - 1] + leg * (static_cast<float>(step) / steps);
      if (FlatDistance(point, soldier.position()) > kAheadMeters) return beyond;
      if (IsCovered(bystanders, point)) {
        obstructed = true;
      } else if (obstructed) {
        beyond = point;
      }
    }
  }
  return beyond;
}

// The portal by which the corridor last leaves `polys`. It may be off the navmap.
std::optional<uint32_t> PortalOutOf(const Soldier& soldier, std::span<const PolyId> polys) {
  const Navigator& navigator = soldier.mind.navigator;
  const std::vector<PolyId>& corridor = navigator.corridor;
  size_t last = corridor.size() - 1;
  while (last > navigator.cursor && std::ranges::count(polys, corridor[last]) == 0) --last;
  if (last + 1 == corridor.size()) return std::nullopt;
  for (const NavEdge& edge : soldier.navmesh().EdgesOf(corridor[last])) {
    if (edge.neighbor == corridor[last + 1]) return edge.portal;
  }
  return std::nullopt;
}

bool HasPlugs(const Soldier& soldier) {
  const Tick plugged_tick = soldier.mind.navigator.local_detour.plugged_tick;
  return soldier.now() - plugged_tick < soldier.Ticks(kPluggedSeconds);
}

Passage PlugRoute(const Soldier& soldier, const Navmap& navmap, LocalDetour& way) {
  // A tactical route has no portals to plug, so it is first replaced by an ordinary route.
  if (soldier.mind.navigator.corridor.empty()) return Passage::kNeedsRoute;
  const Navmap::Enclosure enclosure = navmap.Enclose();
  const std::optional<uint32_t> portal = PortalOutOf(soldier, enclosure.polys);
  if (!portal) return Passage::kShut;
  if (!HasPlugs(soldier)) way.plugged.clear();
  way.plugged.push_back(*portal);
  way.plugged.insert(way.plugged.end(), enclosure.shut_portals.begin(),
                     enclosure.shut_portals.end());
  way.plugged_tick = soldier.now();
  return Passage::kNeedsRoute;
}

}  // namespace

Passage LookForLocalDetour(MutableSoldier& soldier) {
  LocalDetour& way = soldier.mind.navigator.local_detour;
  const Tick now = soldier.now();
  if (now - way.held_up_tick > soldier.Ticks(kSameHoldUpSeconds)) {
    way.held_up_since = now;
    way.shut_since = kNever;
  }
  way.held_up_tick = now;
  if (now - way.held_up_since < soldier.Ticks(kHeldUpSeconds)) return Passage::kNoNews;
  if (now - way.looked_tick < soldier.Ticks(kNavmapPeriodSeconds)) return Passage::kNoNews;
  way.looked_tick = now;

  const std::vector<Bystander> bystanders = FindBystanders(soldier);
  const std::optional<Vec3> beyond = RouteBeyond(soldier, bystanders);
  if (!beyond) {
    way.shut_since = kNever;
    return Passage::kNoNews;
  }
  const Navmap navmap(soldier, bystanders);
  // A gap that has twice brought it no headway is too tight, whatever the navmap says.
  way.points = soldier.mind.navigator.setbacks < 2 ? navmap.WayTo(*beyond) : std::vector<Vec3>();
  way.shut_since = way.points.empty() ? std::min(way.shut_since, now) : kNever;
  if (!way.points.empty()) return Passage::kLocalDetour;
  if (now - way.shut_since < soldier.Ticks(kShutSeconds)) return Passage::kNoNews;
  way.plugged_by_friends = IsWaitingForFriends(soldier);
  const Passage passage = PlugRoute(soldier, navmap, way);
  return passage == Passage::kShut && way.plugged_by_friends ? Passage::kNoNews : passage;
}

bool IsWaitingForFriends(const Soldier& soldier) {
  const Navigator& navigator = soldier.mind.navigator;
  return navigator.journey.ordered &&
         soldier.SecondsSince(navigator.local_detour.held_up_tick) <= kNavmapPeriodSeconds &&
         std::ranges::none_of(FindBystanders(soldier), &Bystander::hostile);
}

void PlugBlocker(MutableSoldier& soldier, PolyId shut) {
  LocalDetour& way = soldier.mind.navigator.local_detour;
  if (!HasPlugs(soldier)) way.plugged.clear();
  constexpr size_t kMostPolys = 64;
  std::vector<PolyId> polys = {shut};
  for (size_t i = 0; i < polys.size(); ++i) {
    for (const NavEdge& edge : soldier.navmesh().EdgesOf(polys[i])) {
      if (edge.neighbor == kNoPoly) continue;
      if (!soldier.faction.overlay.IsShut(edge.neighbor)) {
        way.plugged.push_back(edge.portal);
      } else if (polys.size() < kMostPolys && std::ranges::count(polys, edge.neighbor) == 0) {
        polys.push_back(edge.neighbor);
      }
    }
  }
  way.plugged_tick = soldier.now();
  way.plugged_by_friends = false;
}

std::optional<NavOverlay> OverlayWithPlugs(const Soldier& soldier) {
  if (!HasPlugs(soldier)) return std::nullopt;
  NavOverlay overlay = soldier.faction.overlay;
  overlay.plugged = soldier.mind.navigator.local_detour.plugged;
  return overlay;
}

void ExplainLocalDetour(const Soldier& soldier) {
  const LocalDetour& way = soldier.mind.navigator.local_detour;
  const bool shut = way.shut_since != kNever &&
                    soldier.now() - way.held_up_tick <= soldier.Ticks(kSameHoldUpSeconds);
  if (way.points.empty() && !shut) return;
  const std::vector<Bystander> bystanders = FindBystanders(soldier);
  soldier.why->navmap = {soldier.position(), Navmap(soldier, bystanders).Cells(), way.points};
}

}  // namespace enfilade
