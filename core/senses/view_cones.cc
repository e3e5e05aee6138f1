#include "core/senses/view_cones.h"

#include "core/base/trig.h"

namespace enfilade {
namespace {

// A fan's extremes are its apex, its two ends, and wherever its arc crosses an axis.
void GrowByFan(Vec2 apex, Vec2 heading, float cos_half, float reach, Box& box) {
  const Vec2 side = Perpendicular(heading) * std::sqrt(std::max(1 - Square(cos_half), 0.0F));
  const Vec2 ahead = heading * cos_half;
  for (const Vec2 corner : {Vec2(0), ahead + side, ahead - side})
    box.Grow(Lift(apex + corner * reach));
  for (const Vec2 axis : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
    if (Dot(axis, heading) >= cos_half) box.Grow(Lift(apex + axis * reach));
  }
}

}  // namespace

const ConePair& ConesFor(const VisionRules& vision, Awareness awareness) {
  if (awareness == Awareness::kCombat) return vision.combat;
  return awareness == Awareness::kAmbient ? vision.ambient : vision.preoccupied;
}

ViewCones::ViewCones(const Body& observer, const ConePair& cones)
    : cones_(cones),
      feet_(observer.position()),
      eye_(observer.eye()),
      heading_(observer.heading),
      pitch_(FacingDirection(observer.pitch_degrees)),
      slope_(pitch_.x / std::max(pitch_.y, 1e-3F)) {}

std::span<const uint32_t> ViewCones::Candidates(const PointGrid& grid, FactionSet factions,
                                                float reach_meters, float peripheral_meters,
                                                std::vector<uint32_t>& buffer) const {
  const ConeRules& direct = cones_.direct;
  const ConeRules& peripheral = cones_.peripheral;
  const float direct_reach = std::min(reach_meters, direct.range_meters);
  const float peripheral_reach = std::min(peripheral_meters, peripheral.range_meters);
  const Vec2 here = Flat(eye_);
  const Vec2 heading = heading_;

  Box box;
  GrowByFan(here, heading, direct.cos_half_horizontal, direct_reach, box);
  GrowByFan(here, heading, peripheral.cos_half_horizontal, peripheral_reach, box);

  // Each test gives 0 or 1, and they are joined by bits so that there is no branch.
  // Both sides of the test of the angle are squared, keeping their signs.
  const float direct_edge = direct.cos_half_horizontal * std::abs(direct.cos_half_horizontal);
  const float peripheral_edge =
      peripheral.cos_half_horizontal * std::abs(peripheral.cos_half_horizontal);
  const auto in_view = [&](const PointGrid::Point& point) {
    const Vec2 offset = point.position - here;
    const float squared = LengthSquared(offset);
    const float ahead = Dot(offset, heading);
    const auto within = [&](float edge, float reach) {
      return static_cast<int>(squared <= reach * reach) &
             static_cast<int>(ahead * std::abs(ahead) >= squared * edge);
    };
    return (factions >> point.kind) &
           (within(direct_edge, direct_reach) | within(peripheral_edge, peripheral_reach));
  };
  return grid.Select(Flat(box.min), Flat(box.max), in_view, buffer);
}

}  // namespace enfilade
