#include "core/level/blockers.h"

#include <algorithm>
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
    if (sites[index].stops_sight) overlay.screens.push_back(sites[index].box);
  }
  return overlay;
}

NavOverlay FirstOverlay(const Rules& rules, const std::vector<BlockerSite>& sites) {
  std::vector<uint32_t> standing;
  for (const BlockerRules& blocker : rules.blockers) {
    if (blocker.enabled) standing.push_back(blocker.first_box);
  }
  return OverlayOf(sites, std::move(standing));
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
