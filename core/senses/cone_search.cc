#include "core/senses/cone_search.h"

#include <algorithm>

namespace enfilade {

Box FindThoseInCones(const ViewCones& view, const Vec3& eye, const BodyIndex& index,
                     std::span<const Slot> candidates, Slot skipped,
                     std::vector<Sighting>& sightings) {
  sightings.resize(candidates.size() + 3);
  size_t count = 0;
  Vec3x4 least = Vec3x4::All(eye);
  Vec3x4 most = least;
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
    least = Min(least, {feet.x, feet.y + heights * kChestShare, feet.z});
    most = Max(most, {feet.x, feet.y + heights * kHeadShare, feet.z});

    const ConeMemberships where = view.Locate(feet, heights);
    const Int4 in_cones = where.direct | where.peripheral;
    for (int lane = 0; lane < 4; ++lane) {
      const Slot slot = slot_at(lane);
      sightings[count] = {slot, where[lane]};
      // Joined by bits, since a branch on them could not be predicted.
      count += in_cones[lane] & static_cast<int>(first + lane < candidates.size()) &
               static_cast<int>(slot != skipped);
    }
  }
  sightings.resize(count);
  return {{LeastOf(least.x), LeastOf(least.y), LeastOf(least.z)},
          {-LeastOf(-most.x), -LeastOf(-most.y), -LeastOf(-most.z)}};
}

}  // namespace enfilade
