#include "core/level/link_edges.h"

namespace enfilade {

LinkEdges::LinkEdges(const Level& level, const std::vector<Link>& links)
    : starts_at_(level.terrain().size()) {
  const Terrain& terrain = level.terrain();
  for (uint32_t id = 0; id < links.size(); ++id) {
    const Link& link = links[id];
    const PointId from = terrain.PointNear(level.navmesh(), link.from, {});
    const PointId to = terrain.PointNear(level.navmesh(), link.to, {});
    if (from == kNoPoint || to == kNoPoint || from == to) continue;
    edges_.push_back({from, to, id,
                      Distance(terrain[from].at.position, link.from.position) +
                          Distance(link.to.position, terrain[to].at.position)});
    starts_at_[from] = true;
  }
  std::ranges::stable_sort(edges_, {}, &LinkEdge::from);
}

}  // namespace enfilade
