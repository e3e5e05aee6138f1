#include "core/world/weapons/ballistics.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/world/body_index.h"

namespace enfilade {
namespace {

constexpr float kHeadHeightShare = 0.15F;  // Of the standing height.
constexpr float kHeadWidthShare = 0.45F;
constexpr float kLegsShare = 0.45F;  // Of the present height.

// The distance at which the bullet enters the cylinder, or infinity.
float DistanceToCylinder(const Bullet& bullet, const PastPose& pose, float radius_meters) {
  const Vec3 offset = pose.position - bullet.from;
  float enters = 0;
  float leaves = kInfinity;

  const Vec2 along = Flat(bullet.direction);
  const float run_squared = LengthSquared(along);
  if (run_squared > 1e-8F) {
    const float nearest = Dot(Flat(offset), along) / run_squared;
    const float spare = Square(radius_meters) - DistanceSquared(along * nearest, Flat(offset));
    if (spare < 0) return kInfinity;
    const float half_chord = std::sqrt(spare / run_squared);
    enters = std::max(enters, nearest - half_chord);
    leaves = nearest + half_chord;
  } else if (LengthSquared(Flat(offset)) > Square(radius_meters)) {
    return kInfinity;
  }

  const float rise = std::abs(bullet.direction.y) > 1e-8F ? bullet.direction.y : 1e-8F;
  const float at_feet = offset.y / rise;
  const float at_head = (offset.y + pose.height_meters) / rise;
  enters = std::max(enters, std::min(at_feet, at_head));
  leaves = std::min(leaves, std::max(at_feet, at_head));
  return enters <= leaves ? enters : kInfinity;
}

struct BodyHit {
  float meters = kInfinity;
  BodyZone zone = BodyZone::kNone;
};

BodyHit StrikeBody(const WorldContext& context, const Bullet& bullet, const Body& body,
                   const PastPose& pose) {
  if (DistanceToCylinder(bullet, pose, body.radius_meters) == kInfinity) return {};
  const float head_meters = std::min(
      kHeadHeightShare * context.ArchetypeOf(body).body.height_meters, pose.height_meters / 2);
  const float neck_meters = pose.height_meters - head_meters;
  const float to_head =
      DistanceToCylinder(bullet, {Raised(pose.position, neck_meters), head_meters},
                         kHeadWidthShare * body.radius_meters);
  const float to_rest =
      DistanceToCylinder(bullet, {pose.position, neck_meters}, body.radius_meters);
  if (to_head <= to_rest) return {to_head, BodyZone::kHead};
  const float height = bullet.from.y + bullet.direction.y * to_rest - pose.position.y;
  return {to_rest, height < kLegsShare * pose.height_meters ? BodyZone::kLegs : BodyZone::kTorso};
}

// Finds how far it flies before a wall or a blocker stops it, and returns that blocker.
int FlyToObstacle(const WorldContext& context, const Bullet& bullet, float& flight_meters) {
  // Most bullets meet a wall soon, and a short ray is far cheaper than a long one.
  constexpr float kShortMeters = 40;
  for (const float meters : {std::min(kShortMeters, bullet.range_meters), bullet.range_meters}) {
    const std::optional<RayHit> wall =
        context.level.solid_bvh().Cast(bullet.from, bullet.from + bullet.direction * meters);
    flight_meters = meters * (wall ? wall->share : 1);
    if (wall || meters == bullet.range_meters) break;
  }
  int first = kNoBlocker;
  for (int i = 0; i < std::ssize(context.world.blockers); ++i) {
    const BlockerRules& rules = context.rules.blockers[i];
    const BlockerState& blocker = context.world.blockers[i];
    if (!blocker.enabled || !rules.stops_bullets) continue;
    const UprightBox& box = context.rules.blocker_boxes[rules.first_box + blocker.place];
    const auto share = box.EntryShare(bullet.from, bullet.from + bullet.direction * flight_meters);
    if (!share) continue;
    flight_meters *= *share;
    first = i;
  }
  return first;
}

}  // namespace

Impact Trace(const WorldContext& context, const Bullet& bullet) {
  const auto after = [&](float meters) { return bullet.from + bullet.direction * meters; };
  float flight = 0;
  const int blocker = FlyToObstacle(context, bullet, flight);

  const World& world = context.world;
  const FactionRules& faction = context.rules.factions[world.bodies[bullet.shooter].faction];
  const FactionSet immune = faction.friendly_fire ? 0 : faction.friends;
  const float margin = context.index.Reach(1 + bullet.lag_ticks);

  Slot victim = kNoSlot;
  BodyZone zone = BodyZone::kNone;
  const auto test = [&](const PointGrid::Point& point) {
    const Slot slot = point.id;
    const Body& body = world.bodies[slot];
    if (slot == bullet.shooter || slot == bullet.spared) return;
    if (!body.alive() || Contains(immune, body.faction)) return;
    const PastPose pose = PoseAt(world.history, body, slot, context.now, bullet.lag_ticks);
    const BodyHit hit = StrikeBody(context, bullet, body, pose);
    if (hit.meters > flight || (hit.meters == flight && slot > victim)) return;
    flight = hit.meters;
    victim = slot;
    zone = hit.zone;
  };
  context.index.grid().ForEachAlong(Flat(bullet.from), Flat(after(flight)), margin, test);
  return {after(flight), victim, victim == kNoSlot ? blocker : kNoBlocker, zone,
          victim != kNoSlot || flight < bullet.range_meters};
}

Vec3 EndPastBodies(const WorldContext& context, const Bullet& bullet) {
  float flight = 0;
  FlyToObstacle(context, bullet, flight);
  return bullet.from + bullet.direction * flight;
}

Vec3 Scatter(Vec3 axis, float spread_degrees, Random& dice) {
  constexpr float kWidestDegrees = 120;
  const float half = std::min(spread_degrees, kWidestDegrees) / 2;
  const Vec2 offset = dice.InDisc(SinDegrees(half) / CosDegrees(half));
  const Vec3 right = Lift(Perpendicular(Normalized(Flat(axis), Vec2(0, 1))));
  return Normalized(axis + right * offset.x + Cross(right, axis) * offset.y);
}

}  // namespace enfilade
