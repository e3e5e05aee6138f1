#include "core/io/load/reach.h"

namespace enfilade {

IslandReach::IslandReach(const Level& level, const std::vector<Link>& links)
    : next_(level.islands().size()) {
  for (const Link& link : links) {
    const int from = level.navmesh().IslandOf(link.from.poly);
    const int to = level.navmesh().IslandOf(link.to.poly);
    if (from != to) next_[from].push_back(to);
  }
}

std::vector<bool> IslandReach::From(std::vector<int> islands) const {
  std::vector<bool> reached(next_.size());
  while (!islands.empty()) {
    const int island = islands.back();
    islands.pop_back();
    if (reached[island]) continue;
    reached[island] = true;
    islands.insert(islands.end(), next_[island].begin(), next_[island].end());
  }
  return reached;
}

bool IslandReach::Leads(int from, int to) {
  if (from == to || next_[from].empty()) return from == to;
  const auto [entry, is_new] = known_.try_emplace(from);
  if (is_new) entry->second = From({from});
  return entry->second[to];
}

}  // namespace enfilade
