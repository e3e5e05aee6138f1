// Whether a body lies in a soldier's cones of sight. Walls are not its concern.
#pragma once

#include <span>
#include <vector>

#include "core/agent/intent.h"
#include "core/base/point_grid.h"
#include "core/defs/mind_rules.h"
#include "core/world/body.h"

namespace enfilade {

const ConePair& ConesFor(const VisionRules& vision, Awareness awareness);

struct ConeMembership {
  bool direct = false;
  bool peripheral = false;
  float distance_meters = 0;

  bool any() const { return direct || peripheral; }
};

class ViewCones {
 public:
  ViewCones(const Body& observer, const ConePair& cones);

  const ConePair& cones() const { return cones_; }

  // The slots of those of `factions` who are in the cones on the plan, and within `reach_meters`.
  std::span<const uint32_t> Candidates(const PointGrid& grid, FactionSet factions,
                                       float reach_meters, std::vector<uint32_t>& buffer) const;

  ConeMembership Locate(const Body& body) const;

 private:
  const ConePair& cones_;
  Vec3 feet_;
  Vec3 eye_;
  Vec2 heading_;
  Vec2 pitch_;  // Its sine and cosine.
};

}  // namespace enfilade
