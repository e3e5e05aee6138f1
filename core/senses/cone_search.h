// Finds those of a scan's candidates who are in the cones, four at a time.
#pragma once

#include <span>
#include <vector>

#include "core/senses/view_cones.h"

namespace enfilade {

// An enemy who is in a cone.
struct Sighting {
  Slot slot = kNoSlot;
  ConeMembership where;
  float aim_share = kHeadShare;
  float clarity = 1;  // What smoke and foliage leave of the timers' speed.
};

// Fills `sightings` with those whose distance is above `beyond_meters`, and at most `reach_meters`.
void FindThoseInCones(const ViewCones& view, const BodyIndex& index,
                      std::span<const Slot> candidates, float beyond_meters, float reach_meters,
                      std::vector<Sighting>& sightings);

// Removes the nearest from a list that is not empty. Ties go by slot.
Sighting TakeNearest(std::vector<Sighting>& sightings);

}  // namespace enfilade
