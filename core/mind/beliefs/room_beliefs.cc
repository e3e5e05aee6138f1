#include "core/mind/beliefs/room_beliefs.h"

#include <algorithm>

namespace enfilade {

Tick RoomBeliefs::ClearedTick(RegionId room) const {
  const auto found = std::ranges::lower_bound(cleared, room, {}, &ClearedRoom::room);
  return found != cleared.end() && found->room == room ? found->tick : kLongAgo;
}

void RoomBeliefs::NoteCleared(RegionId room, Tick now) {
  auto found = std::ranges::lower_bound(cleared, room, {}, &ClearedRoom::room);
  if (found == cleared.end() || found->room != room) found = cleared.insert(found, {room});
  found->tick = now;
}

void RoomBeliefs::NoteDeath(const RegionMap& regions, NavPoint at, Vec3 threat, Track enemy,
                            Tick now) {
  constexpr float kBesideDoorwayMeters = 3;
  constexpr float kFarthestCamperMeters = 25;
  constexpr size_t kMostLosses = 64;
  DoorwayLoss loss{.enemy = enemy, .tick = now};
  float least = kBesideDoorwayMeters;
  for (const OpeningId id : regions[regions.RegionOf(at)].openings) {
    const Opening& opening = regions.opening(id);
    const RegionId room =
        opening.regions[Dot(Flat(threat - opening.at), opening.through) > 0 ? 1 : 0];
    const float meters = Distance(opening.at, at.position);
    if (!opening.walkable || !regions[room].indoors || meters >= least) continue;
    least = meters;
    loss.opening = id;
    loss.room = room;
  }
  if (loss.opening == kNoOpening || Distance(threat, at.position) > kFarthestCamperMeters) return;
  if (losses.size() >= kMostLosses) losses.erase(losses.begin());
  losses.push_back(loss);
}

}  // namespace enfilade
