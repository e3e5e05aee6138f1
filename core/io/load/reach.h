// Which islands of a level can be reached from which, by walking and by links.
#pragma once

#include <map>
#include <vector>

#include "core/level/links.h"

namespace enfilade {

// Blockers count as open, and a link as one that everyone may use.
class IslandReach {
 public:
  IslandReach(const Level& level, const std::vector<Link>& links);

  // For each island, whether it can be reached from one of `islands`.
  std::vector<bool> From(std::vector<int> islands) const;

  bool Leads(int from, int to);

 private:
  std::vector<std::vector<int>> next_;
  std::map<int, std::vector<bool>> known_;
};

}  // namespace enfilade
