#include "core/defs/compile/live_changes.h"

#include <tuple>

#include "core/base/serial/field_hash.h"

namespace enfilade {
namespace {

std::optional<Vec3> PositionOf(const std::optional<AuthoredPoint>& point) {
  return point ? std::optional(point->position) : std::nullopt;
}

// Each of these functions gives the part of one entry that may not change in a running match.

auto FixedPartOf(const auto& named) { return named.name; }

auto FixedPartOf(const ArchetypeRules& archetype) {
  return std::tuple(archetype.name, archetype.look, archetype.grenades);
}

auto FixedPartOf(const SpawnRules& spawn) {
  return std::tuple(spawn.name, spawn.faction, spawn.archetype, spawn.at.position,
                    spawn.facing_degrees, spawn.count, spawn.numbered, spawn.radius_meters,
                    spawn.squad_size, PositionOf(spawn.goal), spawn.pulls_back, spawn.patrol,
                    spawn.zone, spawn.respawn_ticks, spawn.lives, spawn.active, spawn.pack,
                    spawn.stand_in);
}

auto FixedPartOf(const ZoneRules& zone) {
  return std::tuple(zone.name, HashFields(zone.shape), zone.follow, zone.no_cover);
}

auto FixedPartOf(const CoverRules& cover) {
  return std::tuple(cover.at.position, cover.facing_degrees, PositionOf(cover.fire_from));
}

auto FixedPartOf(const BlockerRules& blocker) {
  return std::tuple(blocker.name, blocker.places, blocker.enabled, blocker.stops_sight,
                    blocker.stops_bullets, blocker.health, blocker.is_door, blocker.locked);
}

auto FixedPartOf(const UprightBox& box) { return HashFields(box); }

auto FixedPartOf(const FoliageRules& foliage) {
  return std::tuple(foliage.name, HashFields(foliage.box));
}

auto FixedPartOf(const LinkRules& link) {
  return std::tuple(link.name, link.kind, link.from.position, link.to.position, link.both_ways,
                    link.seconds, link.action, link.character_classes);
}

auto FixedPartOf(const PatrolRules& patrol) {
  std::vector<Vec3> points;
  points.reserve(patrol.stops.size());
  for (const PatrolStop& stop : patrol.stops) points.push_back(stop.at.position);
  return std::tuple(patrol.name, points);
}

auto FixedPartOf(const MarkerRules& marker) { return std::tuple(marker.name, marker.at.position); }

auto FixedPartOf(const PickupRules& pickup) { return std::tuple(pickup.name, pickup.at.position); }

auto FixedPartOf(const ObjectiveRules& objective) { return HashFields(objective.setup); }

auto FixedPartOf(const std::optional<ModeRules>& mode) {
  return mode ? std::tuple(mode->kind, mode->team_size) : std::tuple(std::string(), 0);
}

auto FixedPartOf(const TurretRules& turret) { return std::tuple(turret.name, turret.at.position); }

auto FixedPartOf(const PackRules& pack) {
  return std::tuple(pack.name, PositionOf(pack.at), pack.parts[0].animation,
                    pack.parts[1].animation, pack.parts[2].animation);
}

auto FixedPartOf(const RemapRules& remap) { return std::tuple(remap.name, remap.animations); }

template <typename Entry>
bool IsAlike(const std::vector<Entry>& before, const std::vector<Entry>& after) {
  return std::ranges::equal(before, after, [](const Entry& a, const Entry& b) {
    return FixedPartOf(a) == FixedPartOf(b);
  });
}

}  // namespace

std::optional<std::string> ChangeOfStructure(const Rules& before, const Rules& after) {
  const MissionRules& old_mission = before.mission;
  const MissionRules& mission = after.mission;
  const std::initializer_list<std::pair<bool, const char*>> checks = {
      {before.rate.hertz == after.rate.hertz, "tick_rate"},
      {IsAlike(before.factions, after.factions), "the list of factions"},
      {IsAlike(before.weapons, after.weapons), "the list of weapons"},
      {IsAlike(before.weapon_skills, after.weapon_skills), "the list of weapon_skills"},
      {IsAlike(before.targetings, after.targetings), "the list of targeting_params"},
      {IsAlike(before.behaviors, after.behaviors), "the list of combat_behaviors"},
      {IsAlike(before.skills, after.skills), "the list of skills"},
      {IsAlike(before.grenades, after.grenades), "the list of grenades"},
      {IsAlike(before.projectiles, after.projectiles), "which weapons have a projectile"},
      {IsAlike(before.difficulties, after.difficulties), "the list of difficulties"},
      {IsAlike(before.pickups, after.pickups), "the places of pickups"},
      {FixedPartOf(before.mode) == FixedPartOf(after.mode), "the mode and its team_size"},
      {IsAlike(before.objectives, after.objectives), "objectives (see set_objective)"},
      {IsAlike(before.spawns, after.spawns), "spawns"},
      {IsAlike(before.player_spawns, after.player_spawns), "player_spawns"},
      {IsAlike(before.archetypes, after.archetypes),
       "the list of archetypes, their looks and their kinds of grenade"},
      {IsAlike(before.zones, after.zones), "zones"},
      {IsAlike(before.covers, after.covers), "cover_points"},
      {IsAlike(before.blockers, after.blockers) &&
           IsAlike(before.blocker_boxes, after.blocker_boxes),
       "doors, blockers and props"},
      {IsAlike(before.foliage, after.foliage), "the places of foliage"},
      {IsAlike(before.links, after.links) && before.find_links == after.find_links, "links"},
      {IsAlike(before.patrols, after.patrols), "the points of patrol_paths"},
      {old_mission.script.has_value() == mission.script.has_value(), "whether there is a script"},
      {old_mission.player_signals == mission.player_signals, "player_signals"},
      {IsAlike(old_mission.triggers, mission.triggers), "the list of triggers"},
      {IsAlike(old_mission.places, mission.places), "places"},
      {IsAlike(old_mission.flee_points, mission.flee_points), "flee_points"},
      {IsAlike(old_mission.firing_points, mission.firing_points), "firing_points"},
      {IsAlike(old_mission.turrets, mission.turrets), "the places of turrets"},
      {IsAlike(old_mission.packs, mission.packs), "the places and animations of action_packs"},
      {IsAlike(old_mission.looks, mission.looks) && old_mission.parts == mission.parts, "looks"},
      {IsAlike(old_mission.remaps, mission.remaps), "animation_remaps"}};
  for (const auto& [alike, what] : checks) {
    if (!alike) return what;
  }
  return std::nullopt;
}

}  // namespace enfilade
