// A level as rooms, stairs and pieces of outdoor ground, and the openings that join them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>

#include "core/level/geometry/plan_grid.h"
#include "core/level/nav/navmesh.h"
#include "core/level/rays/bvh.h"
#include "core/level/regions/floor_pieces.h"

namespace enfilade {

using RegionId = uint32_t;
using OpeningId = uint32_t;
inline constexpr RegionId kNoRegion = UINT32_MAX;
inline constexpr OpeningId kNoOpening = UINT32_MAX;

struct Region {
  float area = 0;
  Box bounds;
  NavPoint middle;
  bool indoors = false;
  bool stairs = false;
  std::vector<OpeningId> openings;
  std::vector<PolyId> polys;  // Those that lie wholly in it, if it is indoors.

  // A corridor is one too.
  bool is_room() const { return indoors && !stairs; }
};

enum class OpeningKind : uint8_t { kDoorway, kWindow, kGap, kStairwell };

inline std::string_view NameOf(OpeningKind kind) {
  constexpr std::array kNames = {"doorway", "window", "gap", "stairwell"};
  return kNames.at(static_cast<int>(kind));
}

struct Opening {
  OpeningKind kind = OpeningKind::kDoorway;
  Vec3 at{0};          // The middle of its lower edge.
  Vec2 through{0, 1};  // From the first region to the second.
  float width_meters = 0;
  float height_meters = 0;
  bool walkable = false;
  std::array<RegionId, 2> regions{};

  RegionId Beyond(RegionId side) const { return regions[regions[0] == side ? 1 : 0]; }
  Vec2 Into(RegionId side) const { return regions[1] == side ? through : -through; }
};

struct RegionData {
  std::vector<Region> regions;
  std::vector<Opening> openings;
  CutFloor floor;                       // Without its borders.
  std::vector<RegionId> piece_regions;  // By piece of `floor`.
};

// A thin blocker of a door's size divides regions even where no wall does.
RegionData FindRegions(const Navmesh& navmesh, const Bvh& bvh,
                       std::span<const UprightBox> blocker_boxes);

// The ground under a point, which may be at any height above its floor.
std::optional<NavPoint> GroundUnder(const Navmesh& navmesh, const Bvh& bvh, Vec3 point,
                                    float deepest_meters);

class RegionMap {
 public:
  explicit RegionMap(RegionData data);

  const RegionData& data() const { return data_; }
  const Region& operator[](RegionId id) const { return data_.regions[id]; }
  const Opening& opening(OpeningId id) const { return data_.openings[id]; }

  RegionId RegionOf(NavPoint point) const {
    const RegionId whole = poly_regions_[point.poly];
    return whole != kNoRegion ? whole : data_.piece_regions[data_.floor.PieceAt(point)];
  }

  // `rooms`, and those that walkable openings join to them by way of others that pass `may_enter`.
  std::vector<RegionId> JoinedTo(std::vector<RegionId> rooms,
                                 absl::FunctionRef<bool(RegionId)> may_enter) const;

  // The indoor region that a point is in, or kNoRegion. Far from any, it answers at once.
  RegionId IndoorRegionAt(const Navmesh& navmesh, const Bvh& bvh, Vec3 point) const;

 private:
  RegionData data_;
  std::vector<RegionId> poly_regions_;  // kNoRegion for a polygon that lies in several.
  std::vector<Box> indoor_spaces_;
  PlanGrid indoor_grid_;
};

}  // namespace enfilade
