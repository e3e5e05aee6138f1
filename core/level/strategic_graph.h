// The level as a commander sees it: areas about 20 m across, each within one region, and the ways
// between them. It takes no notice of blockers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/level/links.h"

namespace enfilade {

using AreaId = uint32_t;
inline constexpr AreaId kNoArea = UINT32_MAX;

struct Area {
  struct Way {
    AreaId from = kNoArea;
    float meters = 0;  // Between the two middles.
  };

  NavPoint middle;
  float radius_meters = 0;  // Of a circle with as much ground.
  float exposure = 0;       // How open to view it is, from 0 to 1.
  std::vector<Way> ways_in;
};

// The best way from every area to one.
struct WaysTo {
  struct Step {
    float cost = kInfinity;
    float meters = kInfinity;
    AreaId next = kNoArea;  // kNoArea at the goal, and where there is no way.
  };

  std::vector<Step> steps;      // By area.
  std::vector<AreaId> reached;  // The cheapest first.

  const Step& operator[](AreaId id) const { return steps[id]; }
};

class StrategicGraph {
 public:
  StrategicGraph() = default;
  StrategicGraph(const Level& level, const std::vector<Link>& links);

  size_t size() const { return areas_.size(); }
  const Area& operator[](AreaId id) const { return areas_[id]; }

  // There is always at least one area, and a point that is off the ground gets a near one.
  AreaId AreaNear(const Level& level, Vec3 point) const;

  // A metre in an area costs 1, and its toll too if there are any `tolls`.
  WaysTo FindWaysTo(AreaId goal, std::span<const float> tolls = {},
                    float most_cost = kInfinity) const;

 private:
  void Join(AreaId from, AreaId to, float meters);

  std::vector<Area> areas_;
  std::vector<AreaId> area_of_point_;  // By tactical point.
};

}  // namespace enfilade
