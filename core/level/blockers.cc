#include "core/level/blockers.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace enfilade {

UprightBox FootprintOf(const UprightBox& box, float agent_radius) {
  constexpr float kSlackMeters = 0.005F;  // So that a floor that only touches it stays open.
  return {Raised(box.base, kSlackMeters - kHeadroomMeters),
          box.size + Vec3(2 * agent_radius, kHeadroomMeters - 2 * kSlackMeters, 2 * agent_radius),
          box.ahead};
}

std::vector<BlockerSite> FindBlockerSites(const Rules& rules, const Navmesh& navmesh,
                                          float agent_radius) {
  if (rules.blockers.empty()) return {};
  std::vector<Vec3> centers(navmesh.poly_count());
  for (PolyId poly = 0; poly < centers.size(); ++poly)
    centers[poly] = navmesh.CenterOf(poly).position;

  std::vector<BlockerSite> sites;
  for (uint32_t index = 0; index < rules.blockers.size(); ++index) {
    const BlockerRules& blocker = rules.blockers[index];
    for (uint32_t place = 0; place < blocker.places; ++place) {
      BlockerSite site{index, rules.blocker_boxes[blocker.first_box + place], blocker.stops_sight};
      const UprightBox footprint = FootprintOf(site.box, agent_radius);
      for (PolyId poly = 0; poly < centers.size(); ++poly) {
        if (footprint.EntryShare(centers[poly], centers[poly])) site.polys.push_back(poly);
      }
      sites.push_back(std::move(site));
    }
  }
  return sites;
}

NavOverlay OverlayOf(const std::vector<BlockerSite>& sites, std::vector<uint32_t> standing) {
  NavOverlay overlay{.standing = std::move(standing)};
  std::ranges::sort(overlay.standing);
  for (const uint32_t index : overlay.standing) {
    for (const PolyId poly : sites[index].polys) overlay.Shut(poly);
    if (!sites[index].stops_sight) continue;
    const UprightBox& box = overlay.screens.emplace_back(sites[index].box);
    overlay.screen_reach_meters = std::max(overlay.screen_reach_meters, Length(Flat(box.size)) / 2);
  }
  std::ranges::stable_sort(overlay.screens, {}, [](const UprightBox& box) { return box.base.x; });
  return overlay;
}

NavOverlay FirstOverlay(const Rules& rules, const std::vector<BlockerSite>& sites) {
  std::vector<uint32_t> standing;
  for (const BlockerRules& blocker : rules.blockers) {
    if (blocker.enabled) standing.push_back(blocker.first_box);
  }
  return OverlayOf(sites, std::move(standing));
}

std::vector<uint32_t> FirstLocks(const Rules& rules) {
  std::vector<uint32_t> locked;
  for (uint32_t index = 0; index < rules.blockers.size(); ++index) {
    if (rules.blockers[index].locked) locked.push_back(index);
  }
  return locked;
}

NavOverlay TravellersOverlay(const Rules& rules, const std::vector<BlockerSite>& sites,
                             std::vector<uint32_t> standing, const std::vector<uint32_t>& locked) {
  constexpr float kOpeningTollMeters = 2;
  // Breaking in is slow and loud. A standard soldier takes off 200 health a second.
  constexpr float kBreakingTollMeters = 20;
  constexpr float kTollMetersPerHealth = 0.04F;
  NavOverlay overlay = OverlayOf(sites, std::move(standing));
  std::map<PolyId, DoorPoly> doors;
  std::set<PolyId> walled;
  overlay.shut.clear();
  for (const uint32_t index : overlay.standing) {
    const BlockerSite& site = sites[index];
    const BlockerRules& blocker = rules.blockers[site.blocker];
    const bool opens = blocker.is_door && !std::ranges::binary_search(locked, site.blocker);
    const float breaking = blocker.breakable()
                               ? kBreakingTollMeters + kTollMetersPerHealth * blocker.health
                               : kInfinity;
    for (const PolyId poly : site.polys) {
      if (!opens) overlay.Shut(poly);
      if (!blocker.is_door) walled.insert(poly);
      const DoorPoly door{poly, static_cast<int>(site.blocker),
                          opens ? kOpeningTollMeters : breaking};
      if (blocker.is_door && door.toll_meters > doors[poly].toll_meters) doors[poly] = door;
    }
  }
  for (const auto& [poly, door] : doors) {
    if (!walled.contains(poly)) overlay.doors.push_back(door);
  }
  return overlay;
}

std::optional<WayOut> FindWayOut(const Navmesh& navmesh, NavPoint from, const NavOverlay& overlay) {
  // Each edge costs a little, so that a body on one does not cross it back and forth.
  constexpr float kEdgeMeters = 0.001F;
  struct Lead {
    float meters;
    WayOut way;
  };
  std::vector<Lead> leads = {{0, {from, from}}};
  std::set<PolyId> entered;
  while (!leads.empty()) {
    const auto nearest = std::ranges::min_element(leads, {}, &Lead::meters);
    const Lead lead = *nearest;
    leads.erase(nearest);
    const NavPoint at = lead.way.end;
    if (!overlay.IsShut(at.poly)) return lead.way;
    if (!entered.insert(at.poly).second) continue;
    for (const NavEdge& edge : navmesh.EdgesOf(at.poly)) {
      if (edge.neighbor == kNoPoly) continue;
      const NavPoint across = navmesh.PointAt(
          edge.neighbor, NearestOnSegment(Flat(edge.from), Flat(edge.to), Flat(at.position)));
      leads.push_back({lead.meters + FlatDistance(at.position, across.position) + kEdgeMeters,
                       {at.poly == from.poly ? across : lead.way.next, across}});
    }
  }
  return std::nullopt;
}

}  // namespace enfilade
