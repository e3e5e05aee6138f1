#include "core/senses/cone_search.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace enfilade {

void FindThoseInCones(const ViewCones& view, const BodyIndex& index,
                      std::span<const Slot> candidates, float beyond_meters, float reach_meters,
                      std::vector<Sighting>& sightings) {
  sightings.resize(candidates.size() + 3);
  size_t count = 0;
  for (size_t first = 0; first < candidates.size(); first += 4) {
    const auto slot_at = [&](int lane) {
      return candidates[std::min(first + lane, candidates.size() - 1)];
    };
    const Figure& a = index.figure(slot_at(0));
    const Figure& b = index.figure(slot_at(1));
    const Figure& c = index.figure(slot_at(2));
    const Figure& d = index.figure(slot_at(3));
    const Vec3x4 feet = Vec3x4::Of(a.position, b.position, c.position, d.position);
    const Float4 heights{a.height_meters, b.height_meters, c.height_meters, d.height_meters};

    const ConeMemberships where = view.Locate(feet, heights);
    const Int4 in_cones = (where.direct | where.peripheral) &
                          (where.distance_meters > beyond_meters) &
                          (where.distance_meters <= reach_meters);
    for (int lane = 0; lane < 4; ++lane) {
      const Slot slot = slot_at(lane);
      sightings[count] = {slot, where[lane]};
      // Joined by bits, since a branch on them could not be predicted.
      count += in_cones[lane] & static_cast<int>(first + lane < candidates.size());
    }
  }
  sightings.resize(count);
}

Sighting TakeNearest(std::vector<Sighting>& sightings) {
  // The bits of floats that are not negative sort as the floats do.
  uint64_t least = UINT64_MAX;
  size_t index = 0;
  for (size_t i = 0; i < sightings.size(); ++i) {
    const uint64_t rank = uint64_t{std::bit_cast<uint32_t>(sightings[i].where.distance_meters)}
                              << 32 |
                          sightings[i].slot;
    index = rank < least ? i : index;
    least = std::min(least, rank);
  }
  const Sighting nearest = std::exchange(sightings[index], sightings.back());
  sightings.pop_back();
  return nearest;
}

}  // namespace enfilade
