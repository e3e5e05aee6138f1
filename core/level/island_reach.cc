#include "core/level/island_reach.h"

#include <set>

namespace enfilade {

IslandReach::IslandReach(const Level& level, const std::vector<Link>& links)
    : reached_(level.islands().size()) {
  std::vector<std::set<int>> next(reached_.size());
  for (const Link& link : links)
    next[level.navmesh().IslandOf(link.from.poly)].insert(level.navmesh().IslandOf(link.to.poly));
  for (int island = 0; island < std::ssize(next); ++island) {
    std::set<int> reached;
    for (std::vector<int> pending = {island}; !pending.empty();) {
      const int from = pending.back();
      pending.pop_back();
      if (reached.insert(from).second)
        pending.insert(pending.end(), next[from].begin(), next[from].end());
    }
    reached_[island].assign(reached.begin(), reached.end());
  }
}

std::vector<bool> IslandReach::From(const std::vector<int>& islands) const {
  std::vector<bool> reached(reached_.size());
  for (const int island : islands) {
    for (const int other : reached_[island]) reached[other] = true;
  }
  return reached;
}

}  // namespace enfilade
