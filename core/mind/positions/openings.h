// Where a place lies, by the doorways and windows of its room.
#pragma once

#include <algorithm>

#include "core/level/regions/region_map.h"

namespace enfilade {

struct OpeningOffset {
  float aside;  // From its nearer jamb. Negative in its line.
  float depth;
};

inline OpeningOffset OffsetFrom(const Opening& opening, Vec3 place) {
  const Vec2 offset = Flat(place - opening.at);
  return {std::abs(Cross(opening.through, offset)) - opening.width_meters / 2,
          std::abs(Dot(opening.through, offset))};
}

// Whether a place in a room is in one of its doorways or windows.
inline bool IsInOpening(const RegionMap& regions, NavPoint place) {
  constexpr float kInOpeningMeters = 0.9F;
  const Region& region = regions[regions.RegionOf(place)];
  return region.is_room() && std::ranges::any_of(region.openings, [&](OpeningId id) {
           const OpeningOffset offset = OffsetFrom(regions.opening(id), place.position);
           return offset.aside < 0 && offset.depth < kInOpeningMeters;
         });
}

}  // namespace enfilade
