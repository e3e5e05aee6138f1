// Chooses the links that a route takes.
#pragma once

#include <cstdint>
#include <vector>

#include <absl/functional/function_ref.h>

#include "core/level/links.h"
#include "core/level/nav/route_search.h"

namespace enfilade {

struct LinkPlan {
  std::vector<uint32_t> links;  // In order. Empty if walking is best, or if no way was found.
  int expansions = 0;
};

struct LinkQuery {
  const Level& level;
  const std::vector<Link>& links;
  const NavOverlay& overlay;
  NavPoint from;
  NavPoint to;
  // A link's time as meters of walking, or infinity if the link cannot be used.
  absl::FunctionRef<float(uint32_t)> meters_of;
};

LinkPlan PlanLinks(const LinkQuery& query, RouteSearch& search);

// Continues a line that ends at the first of `taken`, over each of them and on to the goal.
void AppendLinkedPath(const Level& level, const std::vector<Link>& links,
                      const std::vector<uint32_t>& taken, NavPoint goal, const NavOverlay& overlay,
                      RouteSearch& search, std::vector<Vec3>& points);

}  // namespace enfilade
