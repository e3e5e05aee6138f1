#include "server/replication/description/markers.h"

#include "server/replication/points.h"

namespace enfilade {
namespace {

constexpr int kOutlineSteps = 24;

void AddArc(Vec3 center, float meters, float from_degrees, float degrees, v1::MarkerInfo& out) {
  for (int step = 0; step <= kOutlineSteps; ++step) {
    const Vec2 direction =
        FacingDirection(from_degrees + degrees * static_cast<float>(step) / kOutlineSteps);
    WritePoint(center + Lift(direction * meters), *out.add_outline());
  }
}

void AddOutline(const TriggerRules& trigger, v1::MarkerInfo& out) {
  if (!trigger.box) return AddArc(trigger.bounds.base, trigger.bounds.radius_meters, 0, 360, out);
  for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)})
    WritePoint(trigger.box->FromLocal(Lift(corner, -1) * trigger.box->size / 2.0F),
               *out.add_outline());
}

}  // namespace

std::vector<v1::MarkerInfo> DescribeMarkers(const Model& model) {
  const MissionRules& mission = model.rules.mission;
  std::vector<v1::MarkerInfo> markers;
  const auto add = [&](const char* kind, const std::string& name, Vec3 at) -> v1::MarkerInfo& {
    v1::MarkerInfo& marker = markers.emplace_back();
    marker.set_kind(kind);
    marker.set_name(name);
    WritePoint(at, *marker.mutable_at());
    return marker;
  };
  for (const MarkerRules& place : mission.places) add("place", place.name, place.at.position);
  for (const MarkerRules& point : mission.flee_points)
    add("flee_point", point.name, point.at.position);
  for (const MarkerRules& point : mission.firing_points)
    add("firing_point", point.name, point.at.position);
  for (const PackRules& pack : mission.packs) {
    if (pack.at) add("action_pack", pack.name, pack.at->position);
  }
  for (const TurretRules& turret : mission.turrets) {
    constexpr float kDrawnMeters = 4;
    v1::MarkerInfo& marker = add("turret", turret.name, turret.at.position);
    WritePoint(turret.at.position, *marker.add_outline());
    AddArc(turret.at.position, kDrawnMeters, turret.facing_degrees - turret.arc_degrees / 2,
           turret.arc_degrees, marker);
  }
  for (const TriggerRules& trigger : mission.triggers)
    AddOutline(trigger, add(trigger.usable ? "usable_trigger" : "trigger", trigger.name,
                            trigger.bounds.base));
  return markers;
}

}  // namespace enfilade
