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
  float slope_;
};

[[gnu::always_inline]] inline ConeMembership ViewCones::Locate(const Body& body) const {
  const Vec3 offset = body.position() - eye_;
  const float run = Length(Flat(offset));
  const float ahead = Dot(Flat(offset), heading_);
  // Of the part from chest to head, the point nearest to the line of sight decides.
  const float rise = std::min(std::max(run * slope_, offset.y + body.height_meters * kChestShare),
                              offset.y + body.height_meters * kHeadShare);
  const float off_the_line_squared = Square(rise * pitch_.y - run * pitch_.x);
  const float slant_squared = Square(run) + Square(rise);
  const float distance = Distance(feet_, body.position());

  // Joined by bits, since a branch on them could not be predicted.
  const auto holds = [&](const ConeRules& cone) {
    return (static_cast<int>(distance <= cone.range_meters) &
            static_cast<int>(ahead >= run * cone.cos_half_horizontal) &
            static_cast<int>(off_the_line_squared <=
                             slant_squared * Square(cone.sin_half_vertical))) != 0;
  };
  return {holds(cones_.direct), holds(cones_.peripheral), distance};
}

}  // namespace enfilade
