// Which islands of a level can be reached from which, by walking and by links.
#pragma once

#include <algorithm>
#include <vector>

#include "core/level/links.h"

namespace enfilade {

// Blockers count as open, and a link as one that everyone may use.
class IslandReach {
 public:
  IslandReach() = default;
  IslandReach(const Level& level, const std::vector<Link>& links);

  // For each island, whether it can be reached from one of `islands`.
  std::vector<bool> From(const std::vector<int>& islands) const;

  bool Leads(int from, int to) const {
    return from == to || std::ranges::binary_search(reached_[from], to);
  }
  // Whether a soldier may go there of its own accord: there is a way back, or `to` ranks higher
  // among the level's islands, which are numbered from the best.
  bool IsOpenTo(int from, int to) const {
    return Leads(from, to) && (to <= from || Leads(to, from));
  }

 private:
  std::vector<std::vector<int>> reached_;  // By island, each in ascending order.
};

}  // namespace enfilade
