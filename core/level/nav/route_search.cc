// A* over the edges between polygons. Costs measured between edge midpoints are far out on large
// polygons, so each node instead carries the state of a funnel: its cost is that of the string
// pulled tight so far. Only the best string through each edge is kept, which is what makes the
// result near-shortest and not shortest.

#include "core/level/nav/route_search.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "core/level/nav/wedge.h"

namespace enfilade {
namespace {

// Overstating the distance left makes a search head for its goal instead of spreading out, at the
// price of small detours. So only a search that has turned out to be long does it.
constexpr float kRouteGreed = 0.2F;
constexpr int kUngreedyExpansions = 48;

constexpr uint32_t kNoRouteNode = UINT32_MAX;

struct Crossing {
  Vec3 point;
  float meters = 0;  // From the start.
};

// Where the shortest string from the wedge, through the edge, to the goal crosses the edge.
Crossing CrossingTowards(Wedge wedge, const NavEdge& edge, Vec3 goal) {
  const Vec2 from = Flat(edge.from);
  const Vec2 along = Flat(edge.to) - from;
  // A goal behind the edge is reached by touching the edge, which is heading for its mirror image.
  Vec2 aim = Flat(goal);
  const float behind = Cross(along, aim - from);
  if (behind > 0) aim -= Perpendicular(along) * (2 * behind / LengthSquared(along));

  if (wedge.Side(wedge.left, aim) < 0) {
    wedge.TurnAt(wedge.left);
  } else if (wedge.Side(wedge.right, aim) > 0) {
    wedge.TurnAt(wedge.right);
  }
  const Vec2 heading = aim - Flat(wedge.apex);
  const float slant = Cross(heading, along);
  const float share = slant != 0 ? Clamp01(Cross(heading, Flat(wedge.apex) - from) / slant)
                                 : NearestShare(from, from + along, Flat(wedge.apex));
  const Vec3 point = edge.from + (edge.to - edge.from) * share;
  return {point, wedge.meters_to_apex + Distance(wedge.apex, point)};
}

}  // namespace

class RouteSearch::Frontier {
 public:
  explicit Frontier(const Navmesh& navmesh)
      : navmesh_(navmesh), node_of_portal_(navmesh.portal_count()) {}

  Route Search(NavPoint from, NavPoint to, const NavOverlay& overlay, int max_expansions) {
    nodes_.clear();
    open_.clear();
    goal_ = to;
    greed_ = 0;
    const bool has_tolls = !overlay.doors.empty() || overlay.shut_toll_meters < kInfinity;
    tolls_ = has_tolls ? &overlay : nullptr;
    for (const NavEdge& edge : navmesh_.EdgesOf(from.poly)) {
      if (IsWorthCrossing(edge, overlay)) {
        Offer(from.poly, edge, {from.position, edge.from, edge.to}, kNoRouteNode);
      }
    }

    int expansions = 1;
    uint32_t closest = kNoRouteNode;
    float closest_meters = Distance(from.position, to.position);
    for (uint32_t index = TakeBest(); index != kNoRouteNode; index = TakeBest()) {
      const Node& node = nodes_[index];
      if (node.edge->neighbor == to.poly) {
        return {RouteStatus::kComplete, PolysTo(index, from.poly), to, expansions};
      }
      if (node.meters_left < closest_meters) {
        closest = index;
        closest_meters = node.meters_left;
      }
      if (expansions >= max_expansions) {
        return {RouteStatus::kOutOfBudget, PolysTo(closest, from.poly), EndAt(closest, from),
                expansions};
      }
      if (++expansions == kUngreedyExpansions) TurnGreedy();
      Expand(index, overlay);
    }
    return {RouteStatus::kUnreachable, {}, from, expansions};
  }

  const Navmesh& navmesh() const { return navmesh_; }

 private:
  // The state of a route that has crossed `edge` into its neighbour.
  struct Node {
    const NavEdge* edge;
    Wedge wedge;
    float meters_in_all;  // If the rest of the way is straight.
    float meters_left;
    uint32_t parent;
    bool closed = false;
  };

  // A stale entry is one that does not match its node, so the table never needs clearing.
  Node* NodeAt(uint32_t portal) {
    const uint32_t index = node_of_portal_[portal];
    const bool current = index < nodes_.size() && nodes_[index].edge->portal == portal;
    return current ? &nodes_[index] : nullptr;
  }

  bool IsWorthCrossing(const NavEdge& edge, const NavOverlay& overlay) {
    if (edge.neighbor == kNoPoly) return false;
    if (overlay.IsShut(edge.neighbor) && overlay.TollOf(edge.neighbor) == kInfinity) return false;
    if (!overlay.plugged.empty() && std::ranges::count(overlay.plugged, edge.portal) > 0)
      return false;
    const Node* known = NodeAt(edge.portal);
    return known == nullptr || !known->closed;
  }

  void Expand(uint32_t index, const NavOverlay& overlay) {
    const Node node = nodes_[index];  // A copy, since Offer may reallocate the nodes.
    for (const NavEdge& edge : navmesh_.EdgesOf(node.edge->neighbor)) {
      if (!IsWorthCrossing(edge, overlay)) continue;
      Wedge wedge = node.wedge;
      if (wedge.TurnTowards(*node.edge, edge)) wedge.TurnTowards(*node.edge, edge);
      wedge.NarrowTo(edge);
      Offer(node.edge->neighbor, edge, wedge, index);
    }
  }

  void Offer(PolyId left_poly, const NavEdge& edge, Wedge wedge, uint32_t parent) {
    if (tolls_ != nullptr && tolls_->TollOf(left_poly) == 0)
      wedge.meters_to_apex += tolls_->TollOf(edge.neighbor);
    const Crossing crossing = CrossingTowards(wedge, edge, goal_.position);
    const float left = Distance(crossing.point, goal_.position);
    const Node node{&edge, wedge, crossing.meters + left, left, parent};
    if (Node* known = NodeAt(edge.portal)) {
      if (known->meters_in_all <= node.meters_in_all) return;
      *known = node;
    } else {
      node_of_portal_[edge.portal] = nodes_.size();
      nodes_.push_back(node);
    }
    Enqueue(node_of_portal_[edge.portal]);
  }

  void Enqueue(uint32_t index) {
    const float estimate = nodes_[index].meters_in_all + greed_ * nodes_[index].meters_left;
    // The bits of a positive float sort as the float does, and the index makes the order total.
    open_.push_back(uint64_t{std::bit_cast<uint32_t>(estimate)} << 32 | index);
    std::push_heap(open_.begin(), open_.end(), std::greater<>());
  }

  void TurnGreedy() {
    greed_ = kRouteGreed;
    open_.clear();
    for (uint32_t index = 0; index < nodes_.size(); ++index) {
      if (!nodes_[index].closed) Enqueue(index);
    }
  }

  uint32_t TakeBest() {
    while (!open_.empty()) {
      std::pop_heap(open_.begin(), open_.end(), std::greater<>());
      const auto index = static_cast<uint32_t>(open_.back());
      open_.pop_back();
      if (!std::exchange(nodes_[index].closed, true)) return index;
    }
    return kNoRouteNode;
  }

  std::vector<PolyId> PolysTo(uint32_t last, PolyId first) const {
    size_t count = 1;
    for (uint32_t index = last; index != kNoRouteNode; index = nodes_[index].parent) ++count;
    std::vector<PolyId> polys(count, first);
    for (uint32_t index = last; index != kNoRouteNode; index = nodes_[index].parent) {
      polys[--count] = nodes_[index].edge->neighbor;
    }
    return polys;
  }

  NavPoint EndAt(uint32_t index, NavPoint start) const {
    const PolyId poly = index == kNoRouteNode ? start.poly : nodes_[index].edge->neighbor;
    return navmesh_.NearestIn(poly, Flat(goal_.position));
  }

  const Navmesh& navmesh_;
  NavPoint goal_;
  float greed_ = 0;
  const NavOverlay* tolls_ = nullptr;  // Null if there are none.
  std::vector<Node> nodes_;
  std::vector<uint32_t> node_of_portal_;
  std::vector<uint64_t> open_;  // A heap of estimates, each above the index of its node.
};

RouteSearch::RouteSearch(const Navmesh& navmesh) : frontier_(std::make_unique<Frontier>(navmesh)) {}
RouteSearch::RouteSearch(RouteSearch&& other) noexcept = default;
RouteSearch& RouteSearch::operator=(RouteSearch&& other) noexcept = default;
RouteSearch::~RouteSearch() = default;

Route RouteSearch::Find(NavPoint from, NavPoint to, const NavOverlay& overlay, int max_expansions) {
  const Navmesh& navmesh = frontier_->navmesh();
  if (from.poly == kNoPoly || to.poly == kNoPoly) return {RouteStatus::kUnreachable, {}, from};
  if (from.poly == to.poly) return {RouteStatus::kComplete, {from.poly}, to};
  if (navmesh.IslandOf(from.poly) != navmesh.IslandOf(to.poly) || overlay.IsShut(to.poly)) {
    return {RouteStatus::kUnreachable, {}, from};
  }
  return frontier_->Search(from, to, overlay, max_expansions);
}

}  // namespace enfilade
