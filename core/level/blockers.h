// Where blockers meet the navmesh.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/shapes/upright_box.h"
#include "core/defs/rules/rules.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

// The space from which a box keeps a soldier's feet.
UprightBox FootprintOf(const UprightBox& box, float agent_radius);

// A blocker at one of its places.
struct BlockerSite {
  uint32_t blocker = 0;
  UprightBox box;
  bool stops_sight = false;
  std::vector<PolyId> polys;  // The polygons that the blocker shuts.
};

// In the order of Rules::blocker_boxes, with which the navmesh must have been baked.
std::vector<BlockerSite> FindBlockerSites(const Rules& rules, const Navmesh& navmesh,
                                          float agent_radius);

// `standing` holds indices of `sites`, in any order.
NavOverlay OverlayOf(const std::vector<BlockerSite>& sites, std::vector<uint32_t> standing);

// The blockers that stand as a match begins.
NavOverlay FirstOverlay(const Rules& rules, const std::vector<BlockerSite>& sites);

// The doors that are locked as a match begins, as ascending indices of Rules::blockers.
std::vector<uint32_t> FirstLocks(const Rules& rules);

// The ground as it is for one who will open doors on the way. An unlocked door shuts nothing, and a
// route may lead through a locked one that can be broken.
NavOverlay TravellersOverlay(const Rules& rules, const std::vector<BlockerSite>& sites,
                             std::vector<uint32_t> standing, const std::vector<uint32_t>& locked);

struct WayOut {
  NavPoint next;  // On the first edge to cross, and in the polygon beyond it.
  NavPoint end;
};

// From a shut polygon to the nearest open one, if there is any.
std::optional<WayOut> FindWayOut(const Navmesh& navmesh, NavPoint from, const NavOverlay& overlay);

}  // namespace enfilade
