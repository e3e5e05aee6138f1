// Links as edges of the tactical graph.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/level/links.h"

namespace enfilade {

struct LinkEdge {
  PointId from = kNoPoint;
  PointId to = kNoPoint;
  uint32_t link = 0;
  float walk_meters = 0;  // To the link's start, and on from its end.
};

class LinkEdges {
 public:
  LinkEdges() = default;
  LinkEdges(const Level& level, const std::vector<Link>& links);

  std::span<const LinkEdge> From(PointId point) const {
    if (edges_.empty() || !starts_at_[point]) return {};
    return std::ranges::equal_range(edges_, point, {}, &LinkEdge::from);
  }

 private:
  std::vector<LinkEdge> edges_;  // By ascending `from`.
  std::vector<bool> starts_at_;  // By point.
};

}  // namespace enfilade
