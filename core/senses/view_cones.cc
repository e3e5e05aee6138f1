#include "core/senses/view_cones.h"

#include "core/base/trig.h"

namespace enfilade {

const ConePair& ConesFor(const VisionRules& vision, Awareness awareness) {
  if (awareness == Awareness::kCombat) return vision.combat;
  return awareness == Awareness::kAmbient ? vision.ambient : vision.preoccupied;
}

ViewCones::ViewCones(const Body& observer, const ConePair& cones)
    : cones_(cones),
      feet_(observer.position()),
      eye_(observer.eye()),
      heading_(observer.heading),
      pitch_(FacingDirection(observer.pitch_degrees)) {}

ConeMembership ViewCones::Locate(const Body& body) const {
  const Vec3 offset = body.position() - eye_;
  const float run = Length(Flat(offset));
  const float ahead = Dot(Flat(offset), heading_);

  // Of the part from chest to head, the point nearest to the line of sight decides.
  const float on_the_line = run * pitch_.x / std::max(pitch_.y, 1e-3F);
  const float rise = std::clamp(on_the_line, offset.y + body.height_meters * kChestShare,
                                offset.y + body.height_meters * kHeadShare);
  const float off_the_line = std::abs(rise * pitch_.y - run * pitch_.x);
  const float slant = Length(Vec2(run, rise));

  const float distance = Distance(feet_, body.position());
  const auto holds = [&](const ConeRules& cone) {
    return distance <= cone.range_meters && HoldsOnPlan(cone, run, ahead) &&
           off_the_line <= slant * cone.sin_half_vertical;
  };
  return {holds(cones_.direct), holds(cones_.peripheral), distance};
}

}  // namespace enfilade
