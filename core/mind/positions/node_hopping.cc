#include "core/mind/positions/node_hopping.h"

#include <set>

#include "core/mind/combat/fire_control.h"
#include "core/mind/navigation/navigator.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/positions/positions.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr int kMostLinks = 3;
// A node tries no more than this many others, and a search no more than this many nodes.
constexpr size_t kMostLinksOfNode = 24;
constexpr size_t kMostNodesSearched = 24;
constexpr float kHopSeconds = 0.5F;
// Having stopped farther than this from its node, it leaves that to others.
constexpr float kAtNodeMeters = 2.5F;

class NodePicker {
 public:
  NodePicker(const Soldier& soldier, const HopSettings& hops)
      : soldier_(soldier), nodes_(soldier.context.ai.nodes), hops_(hops) {}

  // The node nearest to `target` that sees it. Nothing if none beats where the drone is.
  std::optional<NavPoint> Closest(Vec3 target) const {
    const auto cost = [&](Vec3 place) {
      const float meters = Distance(place, target);
      // It may be jostled at a node, or stop short of it, and should not then have to retreat.
      const float spare_meters = place == soldier_.position() ? 0 : 1;
      return meters < hops_.retreat_meters + spare_meters || !Sees(place, target) ? kInfinity
                                                                                  : meters;
    };
    return BetterThanHere(cost);
  }

  std::optional<NavPoint> Furthest(Vec3 target) const {
    return BetterThanHere([&](Vec3 place) { return -Distance(place, target); });
  }

  std::optional<NavPoint> Any() const {
    const auto whim = [&](Vec3 place) {
      return Random(soldier_.context.seed,
                    std::bit_cast<uint64_t>(Flat(place)) + soldier_.self.slot, soldier_.now(),
                    "wander")
          .Unit();
    };
    return FirstFree(LinksOf(soldier_.here(), whim));
  }

  // The first hop towards a node that sees the place, within three hops.
  std::optional<NavPoint> TowardsViewOf(Vec3 place) const {
    struct Lead {
      uint32_t node;
      uint32_t first_hop;
      int links;
    };
    const auto nearness = [&](Vec3 node) { return Distance(node, place); };
    std::vector<Lead> leads;
    std::set<uint32_t> seen;
    for (const uint32_t node : LinksOf(soldier_.here(), nearness)) {
      seen.insert(node);
      if (IsFree(node)) leads.push_back({node, node, 1});
    }
    for (size_t next = 0; next < leads.size(); ++next) {
      const Lead lead = leads[next];
      if (Sees(nodes_.points[lead.node].position, place)) return nodes_.points[lead.first_hop];
      if (lead.links == kMostLinks || next >= kMostNodesSearched) continue;
      for (const uint32_t node : LinksOf(nodes_.points[lead.node], nearness)) {
        if (seen.insert(node).second) leads.push_back({node, lead.first_hop, lead.links + 1});
      }
    }
    return std::nullopt;
  }

  bool Sees(Vec3 from, Vec3 to) const {
    return soldier_.IsClear(Raised(from, kBakedEyeMeters), Raised(to, kBakedHeadMeters));
  }

 private:
  bool IsFree(uint32_t node) const {
    return !IsClaimedByFriend(soldier_, nodes_.points[node].position, hops_.hop_meters + 1);
  }

  // The nodes that are a straight walk away, least cost first.
  std::vector<uint32_t> LinksOf(NavPoint from, const auto& cost_of) const {
    std::vector<std::pair<float, uint32_t>> ranked;
    nodes_.grid.ForEachNear(Flat(from.position), hops_.hop_meters, [&](const auto& entry) {
      const Vec3 place = nodes_.points[entry.id].position;
      const bool allowed = soldier_.MayStandAt(place);
      if (allowed && Distance(place, from.position) > 1 && soldier_.CanWalk(from, place))
        ranked.emplace_back(cost_of(place), entry.id);
    });
    std::ranges::sort(ranked);
    std::vector<uint32_t> links;
    for (size_t i = 0; i < std::min(ranked.size(), kMostLinksOfNode); ++i)
      links.push_back(ranked[i].second);
    return links;
  }

  std::optional<NavPoint> FirstFree(const std::vector<uint32_t>& links) const {
    const auto found = std::ranges::find_if(links, [&](uint32_t node) { return IsFree(node); });
    return found == links.end() ? std::nullopt : std::optional(nodes_.points[*found]);
  }

  std::optional<NavPoint> BetterThanHere(const auto& cost_of) const {
    const std::optional<NavPoint> best = FirstFree(LinksOf(soldier_.here(), cost_of));
    return best && cost_of(best->position) < cost_of(soldier_.position()) - 1 ? best : std::nullopt;
  }

  const Soldier& soldier_;
  const Nodes& nodes_;
  const HopSettings& hops_;
};

}  // namespace

Nodes FindNodes(const Navmesh& navmesh) {
  constexpr float kInsetMeters = 0.2F;
  constexpr float kCellMeters = 1.5F;
  Nodes nodes;
  std::set<std::array<int, 3>> cells;
  std::vector<PointGrid::Point> entries;
  for (PolyId poly = 0; poly < navmesh.poly_count(); ++poly) {
    const Vec3 center = navmesh.CenterOf(poly).position;
    for (const NavEdge& edge : navmesh.EdgesOf(poly)) {
      const Vec2 inside = Flat(edge.from + ClampLength(center - edge.from, kInsetMeters));
      const glm::ivec3 cell(glm::floor(Lift(inside, edge.from.y) / kCellMeters));
      if (!cells.insert({cell.x, cell.y, cell.z}).second) continue;
      entries.push_back({inside, static_cast<uint32_t>(nodes.points.size()), 0});
      nodes.points.push_back(navmesh.PointAt(poly, inside));
    }
  }
  nodes.grid.Build(entries);
  return nodes;
}

bool IsTurnToThink(const Soldier& soldier) {
  const Tick period = soldier.archetype.think_ticks;
  const StandingOrders& orders = soldier.mind.orders;
  return period == 0 || soldier.now() % (period * orders.group_size) == period * orders.group_index;
}

Tick NextTurnToThink(const Soldier& soldier) {
  const Tick period = soldier.archetype.think_ticks;
  const StandingOrders& orders = soldier.mind.orders;
  return NextDue(soldier.now(), period * (orders.group_size - orders.group_index),
                 period * orders.group_size);
}

bool FightByHops(MutableSoldier& soldier, const HopSettings& hops, Tick& next_hop) {
  const Contact& target = *soldier.target;
  if (target.visible) Engage(soldier, target, 0);
  KeepPosition(soldier);
  // Another drone got the node first.
  if (!soldier.mind.position.chosen) Halt(soldier.mind.navigator);

  const NodePicker picker(soldier, hops);
  const bool found_empty = !target.visible && picker.Sees(soldier.position(), target.position);
  if (soldier.mind.navigator.under_way() || soldier.now() < next_hop || !IsTurnToThink(soldier))
    return found_empty;
  next_hop = soldier.now() + soldier.Ticks(kHopSeconds);

  std::optional<NavPoint> node;
  if (soldier.zone && !soldier.zone->Contains(soldier.position())) {
    node = IntoZone(soldier, soldier.here());
  } else if (soldier.mind.navigator.progress == Progress::kFailed) {
    node = picker.Any();  // The best one would be the same again.
  } else if (target.visible) {
    const bool retreats = Distance(soldier.position(), target.position) < hops.retreat_meters;
    node = retreats ? picker.Furthest(target.position) : picker.Closest(target.position);
  } else {
    node = found_empty ? picker.Closest(target.position) : picker.TowardsViewOf(target.position);
    if (!node && !soldier.zone) node = picker.Any();
  }
  if (node) {
    ClaimPosition(soldier, *node);
    GoTo(soldier, {*node});
  } else if (Distance(soldier.position(), soldier.mind.position.at.position) > kAtNodeMeters) {
    soldier.mind.position = {};
  }
  return found_empty;
}

}  // namespace enfilade
