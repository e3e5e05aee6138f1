#include "core/mind/navigation/zones.h"

#include <algorithm>

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

std::optional<Vec3> WhereCarrierIs(const Soldier& soldier, const Zone& zone) {
  if (const Teammate* teammate = soldier.blackboard.Find(zone.carrier))
    return teammate->at.position;
  const Contact* freshest = nullptr;
  for (const Contact& contact : soldier.mind.beliefs.contacts) {
    if (contact.appearance.carries_zone && (freshest == nullptr || contact.tick > freshest->tick))
      freshest = &contact;
  }
  return freshest != nullptr ? std::optional(freshest->position) : std::nullopt;
}

// A zone round the pull-back's goal, or round where the soldier stopped if it fell short.
Cylinder RallyZone(const Soldier& soldier) {
  const Mind& mind = soldier.mind;
  const float meters = soldier.tactics().rally_meters;
  const bool there = Distance(mind.post.at.position, mind.orders.order.goal) < 2 * meters;
  return {there ? mind.orders.order.goal : mind.post.at.position, meters, meters};
}

}  // namespace

void LocateZone(MutableSoldier& soldier) {
  const int index = soldier.mind.orders.zone;
  if (index == kNoZone) {
    if (soldier.mind.HasPulledBack()) soldier.zone = RallyZone(soldier);
    if (soldier.order != nullptr && soldier.order->leash.radius_meters > 0)
      soldier.zone = soldier.order->leash;
    return;
  }
  const Zone& zone = soldier.context.zones[index];
  soldier.zone = zone.shape;
  if (zone.follow.empty()) return;

  ZoneBelief& belief = soldier.mind.zone_belief;
  if (belief.zone != index) belief = {index, zone.shape.base};
  belief.base = WhereCarrierIs(soldier, zone).value_or(belief.base);
  soldier.zone->base = belief.base;
}

NavPoint IntoZone(const Soldier& soldier, NavPoint goal) {
  if (soldier.MayStandAt(goal.position)) return goal;
  const Cylinder& zone = *soldier.zone;
  const Navmesh& navmesh = soldier.navmesh();
  const Vec2 outward =
      ClampLength(Flat(goal.position - zone.base), std::max(zone.radius_meters - 1, 0.0F));
  // Each soldier stops at a depth of its own, so that a group does not all want one spot.
  const float depth = 1 - 0.4F * Random(soldier.context.seed, soldier.self.slot, 0, "zone").Unit();
  for (const float share : {depth, depth * 0.6F, 0.0F}) {
    const std::optional<NavPoint> ground = navmesh.Nearest(zone.base + Lift(outward * share), 3);
    if (ground && (share == 0 || zone.Contains(ground->position, kZoneMarginMeters)))
      return *ground;
  }
  return soldier.here();
}

}  // namespace enfilade
