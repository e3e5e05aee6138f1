#include "core/mind/rooms/room_route.h"

#include <algorithm>

#include "core/mind/rooms/thresholds.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kDetourMetersPerDeath = 30;
constexpr size_t kMostRoomSteps = 256;

struct RoomNode {
  RoomStep step;
  Vec3 at{0};
  int previous = -1;
  bool settled = false;
};

float TollOfOpening(const Soldier& soldier, OpeningId id, RegionId into) {
  const NavOverlay& overlay = soldier.faction.overlay;
  const float shut =
      overlay.standing.empty() ? 0 : overlay.TollOf(Threshold(soldier, id, into).middle().poly);
  return shut + kDetourMetersPerDeath * DangerOf(soldier, id, into).danger;
}

void SpreadFromRoom(const Soldier& soldier, const RoomQuery& query, int index,
                    std::vector<RoomNode>& nodes) {
  const RoomNode from = nodes[index];
  const float start = from.step.meters + (index == 0 ? 0 : query.toll_of(from.step.into));
  for (const OpeningId id : soldier.regions()[from.step.into].openings) {
    const Opening& opening = soldier.regions().opening(id);
    RoomStep step{id, opening.Beyond(from.step.into), start + Distance(from.at, opening.at)};
    if (!opening.walkable || id == query.avoided || step.meters > query.most_meters) continue;
    // To a door that faces away, the way leads round the building.
    if (Dot(opening.Into(step.into), Flat(opening.at - from.at)) < -1)
      step.meters += Distance(from.at, opening.at) / 2;
    const auto known =
        std::ranges::find(nodes, id, [](const RoomNode& node) { return node.step.opening; });
    if (known == nodes.end() ? nodes.size() == kMostRoomSteps : known->settled) continue;
    step.meters += TollOfOpening(soldier, id, step.into);
    if (step.meters > query.most_meters) continue;
    if (known == nodes.end()) {
      nodes.push_back({step, opening.at, index});
    } else if (step.meters < known->step.meters) {
      *known = {step, opening.at, index};
    }
  }
}

}  // namespace

std::vector<RoomStep> FindRoomRoute(const Soldier& soldier, const RoomQuery& query) {
  const RegionId start = soldier.regions().RegionOf(query.from);
  std::vector<RoomNode> nodes = {{{.into = start}, query.from.position}};
  const auto rank = [](const RoomNode& node) {
    return node.settled ? kInfinity : node.step.meters;
  };
  for (int index = 0; !nodes[index].settled;
       index = static_cast<int>(std::ranges::min_element(nodes, {}, rank) - nodes.begin())) {
    nodes[index].settled = true;
    const RegionId region = nodes[index].step.into;
    if (region == start || !query.is_goal(region)) {
      SpreadFromRoom(soldier, query, index, nodes);
      continue;
    }
    std::vector<RoomStep> steps;
    for (; index > 0; index = nodes[index].previous) steps.push_back(nodes[index].step);
    std::ranges::reverse(steps);
    return steps;
  }
  return {};
}

DoorwayDanger DangerOf(const Soldier& soldier, OpeningId opening, RegionId room) {
  const RoomBeliefs& rooms = soldier.faction.rooms;
  DoorwayDanger total;
  for (const DoorwayLoss& loss : rooms.losses) {
    if (loss.opening != opening || loss.room != room) continue;
    const float left = 1 - soldier.SecondsSince(loss.tick) / soldier.tactics().fade_seconds;
    if (left <= 0 || rooms.ClearedTick(room) > loss.tick ||
        std::ranges::count(soldier.mind.beliefs.deaths, loss.enemy, &Death::track) > 0)
      continue;
    ++total.deaths;
    total.danger += left;
  }
  return total;
}

}  // namespace enfilade
