#include "server/replication/description/describe.h"

#include "core/base/hash.h"
#include "core/base/trig.h"
#include "core/defs/schema/coordinates.h"
#include "core/sim/model.h"
#include "server/replication/description/markers.h"
#include "server/replication/grenade_messages.h"
#include "server/replication/item_messages.h"
#include "server/replication/parts.h"
#include "server/replication/points.h"
#include "server/tools/plan/level_report.h"

namespace enfilade {
namespace {

void DescribeFaction(const Rules& rules, FactionId id, v1::FactionInfo& out) {
  const FactionRules& faction = rules.factions[id];
  out.set_name(faction.name);
  for (size_t other = 0; other < rules.factions.size(); ++other) {
    const std::string& name = rules.factions[other].name;
    if (Contains(faction.enemies, other)) out.add_hostile_to(name);
    if (Contains(faction.friends, other) && other != id) out.add_allied_with(name);
  }
  out.set_playable(std::ranges::count(rules.player_spawns, id, &SpawnRules::faction) > 0);
}

void DescribeArchetype(const Rules& rules, const ArchetypeRules& archetype,
                       v1::ArchetypeInfo& out) {
  out.set_name(archetype.name);
  out.set_health(archetype.health);
  if (!archetype.weapon_skills.empty())
    out.set_animation_type(rules.weapon_skills[archetype.weapon_skills.front()].animation_type);
  for (const WeaponId weapon : archetype.player_weapons)
    out.add_weapons(rules.weapons[weapon].name);
  const BodyRules& body = archetype.body;
  out.set_radius(body.radius_meters);
  out.set_height(body.height_meters);
  out.set_crouch_height(body.crouch_height_meters);
  out.set_eye_share(kEyeShare);
  out.set_walk_speed(body.walk_speed);
  out.set_run_speed(body.run_speed);
  out.set_sprint_speed(body.sprint_speed);
  out.set_crouch_speed(body.crouch_speed);
  out.set_roll_speed(body.roll_speed);
  out.set_roll_ticks(body.roll_ticks);
}

void DescribeWeapon(const WeaponRules& weapon, TickRate rate, v1::WeaponInfo& out) {
  out.set_name(weapon.name);
  out.set_fire_rate(rate.hertz / weapon.shot_interval_ticks);
  out.set_automatic(weapon.automatic);
  out.set_range(weapon.range_meters);
  out.set_magazine(weapon.magazine);
  out.set_reload_time(weapon.reload_ticks / rate.hertz);
  out.set_pellets(weapon.pellets);
  out.set_spread(weapon.spread_degrees);
  out.set_aimed_spread_factor(weapon.aimed_spread_factor);
  out.set_bloom_per_shot(weapon.bloom.degrees_per_shot);
  out.set_most_bloom(weapon.bloom.most_degrees);
  out.set_bloom_recovery(weapon.bloom.recovery_degrees_per_tick * rate.hertz);
  out.set_switch_time(weapon.switch_ticks / rate.hertz);
  if (weapon.projectile != kNoProjectile) out.set_projectile(weapon.projectile);
}

void AppendCoordinates(Vec3 point, google::protobuf::RepeatedField<float>& out) {
  for (const float coordinate : {point.x, point.y, point.z}) out.Add(coordinate);
}

v1::NavPolygon DescribePolygon(const Navmesh& navmesh, PolyId poly) {
  v1::NavPolygon out;
  for (const NavEdge& edge : navmesh.EdgesOf(poly)) {
    AppendCoordinates(edge.from, *out.mutable_corners());
    out.add_neighbors(edge.neighbor == kNoPoly ? -1 : static_cast<int32_t>(edge.neighbor));
  }
  for (const Triangle& triangle : navmesh.HeightTrianglesOf(poly)) {
    for (const Vec3 corner : triangle) AppendCoordinates(corner, *out.mutable_height_triangles());
  }
  out.set_island(navmesh.IslandOf(poly));
  return out;
}

v1::BlockerInfo DescribeBlocker(const Model& model, size_t index) {
  const BlockerSite& site = model.blocker_sites[index];
  const BlockerRules& blocker = model.rules.blockers[site.blocker];
  v1::BlockerInfo out;
  out.set_name(blocker.name);
  out.set_place(index - blocker.first_box);
  WritePoint(site.box.base, *out.mutable_at());
  WritePoint(site.box.size, *out.mutable_size());
  out.set_facing(FacingOf(site.box.ahead));
  out.set_stops_sight(blocker.stops_sight);
  out.set_stops_bullets(blocker.stops_bullets);
  out.set_breakable(blocker.breakable());
  out.set_door(blocker.is_door);
  out.mutable_polygons()->Add(site.polys.begin(), site.polys.end());
  return out;
}

v1::LinkInfo DescribeLink(const Link& link) {
  v1::LinkInfo out;
  out.set_name(link.rules.name);
  out.set_action(link.rules.action);
  for (const Vec3 point : link.Path()) WritePoint(point, *out.add_points());
  out.set_duration(link.seconds);
  return out;
}

v1::SpawnInfo DescribeSpawn(const Rules& rules, const SpawnRules& spawn, bool for_players) {
  v1::SpawnInfo out;
  out.set_faction(rules.factions[spawn.faction].name);
  out.set_archetype(rules.archetypes[spawn.archetype].name);
  WritePoint(spawn.at.position, *out.mutable_at());
  out.set_radius(spawn.radius_meters);
  if (for_players) return out;
  out.set_name(spawn.name);
  out.set_count(spawn.count);
  out.set_inactive(!spawn.active);
  return out;
}

v1::CoverInfo DescribeCover(const Cover& cover) {
  v1::CoverInfo info;
  WritePoint(cover.hide.position, *info.mutable_at());
  info.set_facing(FacingOf(cover.facing));
  if (cover.kind == CoverKind::kHigh) WritePoint(cover.fire.position, *info.mutable_fire_from());
  return info;
}

v1::TacticalPointInfo DescribePoint(const TacticalPoint& point) {
  v1::TacticalPointInfo info;
  WritePoint(point.at.position, *info.mutable_at());
  info.set_exposure(static_cast<float>(point.exposure) / 255);
  info.set_overlook(static_cast<float>(point.overlook) / 255);
  info.set_choke(static_cast<float>(point.choke) / 255);
  return info;
}

v1::ZoneShape DescribeZone(const ZoneRules& zone) {
  v1::ZoneShape shape;
  shape.set_name(zone.name);
  WritePoint(zone.shape.base, *shape.mutable_at());
  shape.set_radius(zone.shape.radius_meters);
  shape.set_height(zone.shape.height_meters);
  return shape;
}

}  // namespace

v1::MatchInfo DescribeMatch(const std::string& id, const Model& model) {
  const Rules& rules = model.rules;
  v1::MatchInfo info;
  info.set_id(id);
  info.set_tick_rate(rules.rate.hertz);
  WritePoint(model.level->bounds().min, *info.mutable_bounds()->mutable_min());
  WritePoint(model.level->bounds().max, *info.mutable_bounds()->mutable_max());
  if (const glm::dvec3 origin = model.level->mesh().origin; origin != glm::dvec3(0))
    *info.mutable_origin() = Shifted(v1::Vec3(), origin);
  info.set_level_hash(HashText(model.level->hash()));
  for (size_t faction = 0; faction < rules.factions.size(); ++faction) {
    DescribeFaction(rules, faction, *info.add_factions());
  }
  for (const ArchetypeRules& archetype : rules.archetypes) {
    DescribeArchetype(rules, archetype, *info.add_archetypes());
  }
  for (const WeaponRules& weapon : rules.weapons) {
    DescribeWeapon(weapon, rules.rate, *info.add_weapons());
  }
  for (int kind = 0; kind < std::ssize(rules.projectiles); ++kind)
    *info.add_grenades() = DescribeProjectile(rules, kind);
  for (int i = 0; i < std::ssize(rules.pickups); ++i)
    *info.add_pickups() = DescribePickup(model, i);
  for (const std::string& animation : model.animations.names) info.add_animations(animation);
  for (const std::string& part : rules.mission.parts) info.add_parts(part);
  for (const std::string& signal : rules.mission.player_signals) info.add_player_signals(signal);
  info.add_skills("none");
  for (const SkillRules& skill : rules.skills) info.add_skills(skill.name);
  return info;
}

void DescribeLevel(const Model& model, absl::FunctionRef<bool(const v1::GetLevelResponse&)> send) {
  constexpr size_t kTripleBytes = 15;
  v1::GetLevelResponse part;
  size_t used = 0;
  bool wanted = true;
  // Adds each item to the part, which is sent whenever it is full.
  const auto add_all = [&](size_t count, absl::FunctionRef<size_t(size_t)> add) {
    for (size_t i = 0; i < count && wanted; ++i) {
      used += add(i);
      if (used < kPartBytes) continue;
      wanted = send(part);
      part.Clear();
      used = 0;
    }
  };
  const auto add_each = [&](auto* list, size_t count, const auto& describe) {
    add_all(count, [&](size_t i) { return (*list->Add() = describe(i)).ByteSizeLong(); });
  };
  const Mesh& mesh = model.level->mesh();
  const Navmesh& navmesh = model.level->navmesh();
  const Terrain& terrain = model.level->terrain();
  const Rules& rules = model.rules;
  add_all(mesh.vertices.size(), [&](size_t i) {
    AppendCoordinates(mesh.vertices[i], *part.mutable_vertices());
    return kTripleBytes;
  });
  add_all(mesh.triangles.size(), [&](size_t i) {
    // Clients draw these, and clip brushes and navmeshes are not to be seen.
    const Surface surface = SurfaceAt(mesh, i);
    if (surface == Surface::kBlocksMovement || surface == Surface::kWalkable) return size_t{0};
    for (const uint32_t vertex : mesh.triangles[i]) part.add_triangles(vertex);
    return kTripleBytes;
  });
  add_each(part.mutable_polygons(), navmesh.poly_count(),
           [&](size_t i) { return DescribePolygon(navmesh, i); });
  add_each(part.mutable_spawns(), rules.spawns.size(),
           [&](size_t i) { return DescribeSpawn(rules, rules.spawns[i], false); });
  add_each(part.mutable_spawns(), rules.player_spawns.size(),
           [&](size_t i) { return DescribeSpawn(rules, rules.player_spawns[i], true); });
  add_each(part.mutable_covers(), model.covers.spots().size(),
           [&](size_t i) { return DescribeCover(model.covers[i]); });
  add_each(part.mutable_tactical_points(), terrain.size(),
           [&](size_t i) { return DescribePoint(terrain[i]); });
  add_each(part.mutable_zones(), rules.zones.size(),
           [&](size_t i) { return DescribeZone(rules.zones[i]); });
  add_each(part.mutable_blockers(), model.blocker_sites.size(),
           [&](size_t i) { return DescribeBlocker(model, i); });
  add_each(part.mutable_links(), model.links.size(),
           [&](size_t i) { return DescribeLink(model.links[i]); });
  add_each(part.mutable_foliage(), rules.foliage.size(),
           [&](size_t i) { return DescribeFoliage(rules.foliage[i]); });
  const RegionData& regions = model.level->regions().data();
  add_each(part.mutable_regions(), regions.regions.size(),
           [&](size_t i) { return DescribeRegion(regions.regions[i]); });
  add_each(part.mutable_openings(), regions.openings.size(),
           [&](size_t i) { return DescribeOpening(regions.openings[i]); });
  add_all(regions.floor.pieces.size(), [&](size_t i) {
    const Region& region = regions.regions[regions.piece_regions[i]];
    if (!region.indoors && !region.stairs) return size_t{0};
    v1::RegionFloor& floor = *part.add_region_floors();
    floor.set_region(regions.piece_regions[i]);
    for (const Vec3 corner : regions.floor.pieces[i].corners)
      WritePoint(corner, *floor.add_corners());
    return floor.ByteSizeLong();
  });
  const std::vector<v1::MarkerInfo> markers = DescribeMarkers(model);
  add_each(part.mutable_markers(), markers.size(), [&](size_t i) { return markers[i]; });
  if (wanted) send(part);
}

}  // namespace enfilade
