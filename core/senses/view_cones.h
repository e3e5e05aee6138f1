// Whether a body lies in a soldier's cones of sight. Walls are not its concern.
#pragma once

#include "core/agent/intent.h"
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
  float range_meters() const {
    return std::max(cones_.direct.range_meters, cones_.peripheral.range_meters);
  }

  // A quick test on the plan, which rules out most bodies without looking at them.
  bool MayHold(Vec2 position) const {
    const Vec2 offset = position - Flat(eye_);
    const float run = Length(offset);
    const float ahead = Dot(offset, heading_);
    return HoldsOnPlan(cones_.direct, run, ahead) || HoldsOnPlan(cones_.peripheral, run, ahead);
  }

  ConeMembership Locate(const Body& body) const;

 private:
  static bool HoldsOnPlan(const ConeRules& cone, float run, float ahead) {
    return run <= cone.range_meters && ahead >= run * cone.cos_half_horizontal;
  }

  const ConePair& cones_;
  Vec3 feet_;
  Vec3 eye_;
  Vec2 heading_;
  Vec2 pitch_;  // Its sine and cosine.
};

}  // namespace enfilade
