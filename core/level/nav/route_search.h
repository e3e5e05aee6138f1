// Finds the polygons that a near-shortest route crosses.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "core/level/nav/navmesh.h"

namespace enfilade {

enum class RouteStatus : uint8_t { kComplete, kUnreachable, kOutOfBudget };

inline constexpr int kUnlimitedExpansions = std::numeric_limits<int>::max();

struct Route {
  RouteStatus status = RouteStatus::kUnreachable;
  // From the start's polygon to that of `end`. Empty when unreachable.
  std::vector<PolyId> polys;
  // The goal; or, out of budget, the most promising point reached; or, unreachable, the start.
  NavPoint end;
  int expansions = 0;
};

// Working memory for searches: one for each worker. No result depends on an earlier search.
class RouteSearch {
 public:
  explicit RouteSearch(const Navmesh& navmesh);
  RouteSearch(RouteSearch&& other) noexcept;
  RouteSearch& operator=(RouteSearch&& other) noexcept;
  ~RouteSearch();

  // An expansion is one polygon entered through one edge.
  Route Find(NavPoint from, NavPoint to, const NavOverlay& overlay, int max_expansions);

 private:
  class Frontier;
  std::unique_ptr<Frontier> frontier_;
};

}  // namespace enfilade
