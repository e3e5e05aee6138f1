// How a body gets along with the bodies around it: steering round, yielding, never overlapping.
#pragma once

#include <optional>
#include <vector>

#include "core/world/body_index.h"
#include "core/world/world.h"

namespace enfilade {

// One worker's view of the bodies around the one that it is moving.
class Crowd {
 public:
  void Gather(const WorldContext& context, Slot slot, const Body& body);
  bool empty() const { return neighbors_.empty(); }

  // How to step aside for the neighbour with the best right of way, if that beats `own`.
  std::optional<Shove> WayToYield(RightOfWay own, bool held_up, Tick now) const;

  // Bends a step round the bodies that lie ahead.
  Vec2 SteerRound(Vec2 step) const;

  // Takes away whatever would close more than half of the gap to any neighbour. As each keeps to
  // its half, two bodies that move at once cannot overlap.
  Vec2 KeepApart(Vec2 step) const;

  // The share of a step that KeepApart's rule allows, without changing the step's direction.
  float AllowedShare(Vec2 step) const;

 private:
  struct Neighbor {
    Slot slot;
    Vec2 direction;  // Towards the neighbour.
    float distance_meters;
    float gap_meters;  // Between the two bodies; negative if they overlap.
    bool hostile;
    const Footprint* footprint;
  };

  std::vector<Slot> nearby_;
  std::vector<Neighbor> neighbors_;  // By slot.
};

}  // namespace enfilade
