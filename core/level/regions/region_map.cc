#include "core/level/regions/region_map.h"

#include <algorithm>
#include <utility>

namespace enfilade {
namespace {

// A room's walls, and things that stand against them, lie this far beyond its navmesh.
constexpr float kBeyondNavmeshMeters = 1.2F;
constexpr float kHighestInRoomMeters = 4;

}  // namespace

std::optional<NavPoint> GroundUnder(const Navmesh& navmesh, const Bvh& bvh, Vec3 point,
                                    float deepest_meters) {
  const Vec3 from = Raised(point, 0.3F);
  const auto floor = bvh.Cast(from, Raised(from, -deepest_meters));
  return navmesh.Nearest(floor ? Raised(from, -deepest_meters * floor->share) : point,
                         1.5F * kBeyondNavmeshMeters);
}

RegionMap::RegionMap(RegionData data) : data_(std::move(data)) {
  const std::vector<uint32_t>& starts = data_.floor.starts;
  for (size_t poly = 0; poly + 1 < starts.size(); ++poly) {
    const auto own =
        std::span(data_.piece_regions).subspan(starts[poly], starts[poly + 1] - starts[poly]);
    const bool whole = std::ranges::count(own, own.front()) == std::ssize(own);
    poly_regions_.push_back(whole ? own.front() : kNoRegion);
    if (Region& region = data_.regions[own.front()]; whole && region.indoors)
      region.polys.push_back(poly);
  }
  for (const Region& region : data_.regions) {
    if (!region.indoors) continue;
    const Vec3 margin(kBeyondNavmeshMeters, 0.5F, kBeyondNavmeshMeters);
    indoor_spaces_.push_back(
        {region.bounds.min - margin, Raised(region.bounds.max + margin, kHighestInRoomMeters)});
  }
  if (!indoor_spaces_.empty()) indoor_grid_ = PlanGrid(indoor_spaces_, 8);
}

std::vector<RegionId> RegionMap::JoinedTo(std::vector<RegionId> rooms,
                                          absl::FunctionRef<bool(RegionId)> may_enter) const {
  constexpr size_t kMostRooms = 64;
  for (size_t i = 0; i < rooms.size() && rooms.size() < kMostRooms; ++i) {
    for (const OpeningId id : (*this)[rooms[i]].openings) {
      const RegionId next = opening(id).Beyond(rooms[i]);
      if (opening(id).walkable && std::ranges::count(rooms, next) == 0 && may_enter(next))
        rooms.push_back(next);
    }
  }
  return rooms;
}

RegionId RegionMap::IndoorRegionAt(const Navmesh& navmesh, const Bvh& bvh, Vec3 point) const {
  bool near = false;
  indoor_grid_.ForEachNear(Flat(point), 0,
                           [&](uint32_t space) { near |= indoor_spaces_[space].Contains(point); });
  if (!near) return kNoRegion;
  const std::optional<NavPoint> ground = GroundUnder(navmesh, bvh, point, kHighestInRoomMeters);
  const RegionId region = ground ? RegionOf(*ground) : kNoRegion;
  return region != kNoRegion && (*this)[region].indoors ? region : kNoRegion;
}

}  // namespace enfilade
