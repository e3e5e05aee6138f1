// Whether a body lies in a soldier's cones of sight. Walls are not tested here.
#pragma once

#include <span>
#include <vector>

#include "core/agent/intent.h"
#include "core/base/float4.h"
#include "core/base/shapes/point_grid.h"
#include "core/defs/rules/mind_rules.h"
#include "core/world/body_index.h"

namespace enfilade {

const ConePair& ConesFor(const VisionRules& vision, Awareness awareness);

struct ConeMembership {
  bool direct = false;
  bool peripheral = false;
  float distance_meters = 0;

  bool any() const { return direct || peripheral; }
};

// The cone memberships of four bodies, one in each lane.
struct ConeMemberships {
  Int4 direct;
  Int4 peripheral;
  Float4 distance_meters;

  ConeMembership operator[](int lane) const {
    return {direct[lane] != 0, peripheral[lane] != 0, distance_meters[lane]};
  }
};

class ViewCones {
 public:
  ViewCones(const Body& observer, const ConePair& cones);

  const ConePair& cones() const { return cones_; }

  // The slots of those of `factions` who are in the cones on the plan, and within each cone's
  // reach.
  std::span<const uint32_t> Candidates(const PointGrid& grid, FactionSet factions,
                                       float reach_meters, float peripheral_meters,
                                       std::vector<uint32_t>& buffer) const;

  ConeMemberships Locate(const Vec3x4& feet, Float4 height_meters) const;
  ConeMembership Locate(const Figure& body) const {
    return Locate(Vec3x4::All(body.position), Splat(body.height_meters))[0];
  }

 private:
  const ConePair& cones_;
  Vec3 feet_;
  Vec3 eye_;
  Vec2 heading_;
  Vec2 pitch_;  // Its sine and cosine.
  float slope_;
};

[[gnu::always_inline]] inline ConeMemberships ViewCones::Locate(const Vec3x4& feet,
                                                                Float4 height_meters) const {
  const Vec3x4 offset = feet - eye_;
  const Float4 run = Sqrt(offset.FlatLengthsSquared());
  const Float4 ahead = offset.x * heading_.x + offset.z * heading_.y;
  // Of the part from chest to head, the point nearest to the line of sight decides.
  const Float4 rise = Min(Max(run * slope_, offset.y + height_meters * kChestShare),
                          offset.y + height_meters * kHeadShare);
  const Float4 off_the_line = rise * pitch_.y - run * pitch_.x;
  const Float4 slant_squared = run * run + rise * rise;
  const Float4 distance = Sqrt((feet - feet_).LengthsSquared());

  const auto holds = [&](const ConeRules& cone) {
    return (distance <= cone.range_meters) & (ahead >= run * cone.cos_half_horizontal) &
           (off_the_line * off_the_line <= slant_squared * Square(cone.sin_half_vertical));
  };
  return {holds(cones_.direct), holds(cones_.peripheral), distance};
}

}  // namespace enfilade
