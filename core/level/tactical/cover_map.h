// The cover of one scenario: what the bake found, with the designer's changes, ready to look up.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/level/tactical/terrain.h"

namespace enfilade {

using CoverId = uint32_t;
inline constexpr CoverId kNoCover = UINT32_MAX;

struct CoverSpot : Cover {
  PointId point = kNoPoint;       // The tactical point nearest to `hide`.
  PointId fire_point = kNoPoint;  // The tactical point nearest to `fire`.
};

class CoverMap {
 public:
  CoverMap() = default;

  // Leaves out cover that no tactical point leads to.
  CoverMap(const Navmesh& navmesh, const Terrain& terrain, std::span<const Cover> covers);

  std::span<const CoverSpot> spots() const { return spots_; }
  const CoverSpot& operator[](CoverId id) const { return spots_[id]; }

  // Indexes each cover by its `hide` point.
  const PointGrid& grid() const { return grid_; }

 private:
  std::vector<CoverSpot> spots_;
  PointGrid grid_;
};

}  // namespace enfilade
