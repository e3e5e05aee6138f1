#include "core/world/bodies/crowding.h"

#include <algorithm>

namespace enfilade {
namespace {

constexpr float kSteerAheadMeters = 1.2F;
constexpr float kTouchMeters = 0.15F;
constexpr float kOtherStoreyMeters = 1.5F;
// Of the angle from the way that an asker wants to go, to a body that it touches.
constexpr float kInFrontCosine = 0.2F;
constexpr float kAbreastCosine = -0.3F;
constexpr float kStuckSpeed = 0.2F;

// Overlapping bodies, which only a crowded spawn produces, part by this much a tick.
constexpr float kPartingStepMeters = 0.03F;

float AllowedApproach(float gap_meters) { return std::max(gap_meters / 2, -kPartingStepMeters); }

}  // namespace

void Crowd::Gather(const WorldContext& context, Slot slot, const Body& body) {
  neighbors_.clear();
  const FactionSet enemies = context.rules.factions[body.faction].enemies;
  const float reach = std::max(context.index.Reach(0) + kSteerAheadMeters, context.index.Reach(2));
  const Vec2 here = Flat(body.position());

  const float radius = body.radius_meters + reach;
  const auto is_neighbor = [&](const PointGrid::Point& point) {
    return static_cast<int>(DistanceSquared(point.position, here) <= radius * radius) &
           static_cast<int>(point.id != slot);
  };
  for (const Slot other_slot :
       context.index.grid().Select(here - radius, here + radius, is_neighbor, nearby_)) {
    const Footprint& other = context.index[other_slot];
    if (!other.alive || std::abs(other.at.position.y - body.position().y) > kOtherStoreyMeters)
      continue;
    const Vec2 offset = Flat(other.at.position) - here;
    const float distance = Length(offset);
    const Vec2 direction = Normalized(offset, Vec2(other_slot > slot ? 1 : -1, 0));
    const float gap = distance - body.radius_meters - other.radius_meters;
    neighbors_.push_back({other_slot, direction, distance, gap,
                          Contains(enemies, context.index.figure(other_slot).faction), &other});
  }
  if (neighbors_.size() > 1) std::ranges::sort(neighbors_, {}, &Neighbor::slot);
}

std::optional<Shove> Crowd::WayToYield(RightOfWay own, bool held_up, Tick now) const {
  std::optional<Shove> way;
  std::pair<RightOfWay, bool> best = {own, false};
  for (const Neighbor& neighbor : neighbors_) {
    const Shove& asked = neighbor.footprint->asking;
    if (neighbor.hostile || asked.until < now || neighbor.gap_meters > kTouchMeters) continue;
    const Vec2 away = -neighbor.direction;
    const float in_front = Dot(asked.direction, away);
    const std::pair rank(asked.right, in_front < kInFrontCosine);
    // One who is not in front may still be part of a wedge, as in a doorway.
    const bool wedged =
        held_up && (in_front > kAbreastCosine ||
                    LengthSquared(neighbor.footprint->velocity) < Square(kStuckSpeed));
    if (asked.right >= own || rank >= best || (rank.second && !wedged)) continue;
    best = rank;

    // In front, it steps mostly to the side. Otherwise it backs out.
    const float side = Cross(asked.direction, away) > 0 ? 1 : -1;
    const Vec2 other = rank.second ? -asked.direction : Perpendicular(asked.direction) * side;
    way = Shove{.direction = Normalized(other + away), .right = asked.right};
  }
  return way;
}

Vec2 Crowd::SteerRound(Vec2 step) const {
  const float length = Length(step);
  if (length == 0) return step;
  const Vec2 forward = step / length;

  float swerve = 0;
  for (const Neighbor& neighbor : neighbors_) {
    // An enemy may be unseen, so it is not avoided until it is bumped into.
    const float notice_meters = neighbor.hostile ? kTouchMeters : kSteerAheadMeters;
    const float ahead = Dot(neighbor.direction, forward);
    if (ahead <= 0 || neighbor.gap_meters > notice_meters) continue;
    const bool leading = Dot(neighbor.footprint->velocity, forward) > 1;
    if (leading && neighbor.gap_meters > 2 * length) continue;

    const float room = neighbor.distance_meters - neighbor.gap_meters + 0.1F;
    const float to_the_right = Cross(forward, neighbor.direction) * neighbor.distance_meters;
    const float shortfall = room - std::abs(to_the_right);
    if (shortfall <= 0) continue;
    // Head on, both keep right.
    const float side = to_the_right > 0.05F ? -1 : 1;
    swerve += side * shortfall / std::max(ahead * neighbor.distance_meters, 0.3F);
  }
  if (swerve == 0) return step;
  return Normalized(forward + Perpendicular(forward) * std::clamp(swerve, -1.5F, 1.5F)) * length;
}

Vec2 Crowd::KeepApart(Vec2 step) const {
  // Sliding along one neighbour can lead into another, hence the second pass.
  for (int pass = 0; pass < 2; ++pass) {
    for (const Neighbor& neighbor : neighbors_) {
      const float excess = Dot(step, neighbor.direction) - AllowedApproach(neighbor.gap_meters);
      if (excess > 0) step -= neighbor.direction * excess;
    }
  }
  return step;
}

float Crowd::AllowedShare(Vec2 step) const {
  constexpr float kRoundingMeters = 1e-3F;
  float share = 1;
  for (const Neighbor& neighbor : neighbors_) {
    const float approach = Dot(step, neighbor.direction);
    const float allowed = std::max(neighbor.gap_meters / 2, 0.0F);
    const float slack = neighbor.gap_meters > -0.01F ? kRoundingMeters : 1e-5F;
    if (approach > allowed + slack) share = std::min(share, allowed / approach);
  }
  return share;
}

}  // namespace enfilade
