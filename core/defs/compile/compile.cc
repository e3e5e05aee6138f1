#include "core/defs/compile/compile.h"

#include <algorithm>
#include <map>
#include <utility>

#include <absl/strings/str_cat.h>

#include "core/base/trig.h"
#include "core/defs/compile/sections.h"
#include "core/defs/read/damage_table.h"
#include "core/defs/schema/patch.h"
#include "core/defs/schema/validate.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {
namespace {

// A field of Spawn overrides the field of Archetype that has its name.
v1::Archetype OverridesOf(const v1::Spawn& spawn) {
  v1::Archetype overrides;
  for (const MessageField* from : SetFields(spawn)) {
    if (const MessageField* to = v1::Archetype::descriptor()->FindFieldByName(from->name())) {
      PatchField(overrides, *to, spawn, *from);
    }
  }
  return overrides;
}

class RulesCompiler {
 public:
  RulesCompiler(const v1::Scenario& scenario, Faults& faults)
      : scenario_(scenario), faults_(faults) {}

  Rules Compile() {
    rules_.rate = {scenario_.tick_rate()};
    rules_.end_when = scenario_.end_when() == "script" ? EndWhen::kScript : EndWhen::kLastSide;
    rules_.fog_of_war = scenario_.fog_of_war();
    rules_.lag_compensation = scenario_.lag_compensation();
    rules_.resume_ticks = rules_.rate.Ticks(scenario_.resume_time());
    AddFactions();
    CompileGrenades(scenario_, rules_);
    CompileWeapons(scenario_, rules_);
    for (const std::string& name : KeysOf(scenario_.pickups())) AddPickup(name);
    for (const std::string& name : KeysOf(scenario_.targeting_params())) {
      rules_.targetings.push_back(
          CompileTargeting(name, scenario_.targeting_params().at(name), rules_.rate));
    }
    rules_.mission = CompileMission(scenario_, rules_, faults_);
    for (const std::string& name : KeysOf(scenario_.combat_behaviors())) {
      rules_.behaviors.push_back(
          CompileBehavior(name, scenario_.combat_behaviors().at(name), rules_.rate));
    }
    for (const std::string& name : KeysOf(scenario_.zones())) AddZone(name);
    for (const std::string& name : KeysOf(scenario_.cover_points())) AddCover(name);
    for (const std::string& name : KeysOf(scenario_.archetypes())) {
      archetype_ids_[{name, ""}] = AddArchetype(name, scenario_.archetypes().at(name));
    }
    for (const std::string& name : KeysOf(scenario_.patrol_paths())) AddPatrol(name);
    for (int i = 0; i < scenario_.spawns_size(); ++i) AddSpawn(i);
    for (int i = 0; i < scenario_.player_spawns_size(); ++i) AddPlayerSpawn(i);
    for (const std::string& name : KeysOf(scenario_.blockers())) {
      const v1::Blocker& source = scenario_.blockers().at(name);
      AddBlocker(name, source).stops_bullets = source.stops_bullets();
    }
    for (const std::string& name : KeysOf(scenario_.props())) AddProp(name);
    for (const std::string& name : KeysOf(scenario_.doors())) AddDoor(name);
    for (const std::string& name : KeysOf(scenario_.links())) AddLink(name);
    rules_.find_links = scenario_.find_links();
    rules_.acoustics.door_meters = scenario_.acoustics().door_distance();
    rules_.acoustics.wall_factor = scenario_.acoustics().wall_factor();
    rules_.acoustics.wall_meters = scenario_.acoustics().wall_distance();
    return std::move(rules_);
  }

 private:
  FactionId FactionNamed(const std::string& name) const {
    return IndexOfName<FactionRules>(rules_.factions, name);
  }

  // `shown` is how errors will call the owner of the field.
  AuthoredPoint Point(const v1::Vec3& point, const std::string& owner, const std::string& shown,
                      const std::string& field) const {
    return {Vec3(point.x(), point.y(), point.z()),
            faults_.OriginOf(FieldPath(owner, field)) + ": " + FieldPath(shown, field)};
  }

  void AddFactions() {
    std::vector<FactionRules>& factions = rules_.factions;
    for (const std::string& name : KeysOf(scenario_.factions())) {
      factions.push_back({.name = name,
                          .friends = Only(factions.size()),
                          .friendly_fire = scenario_.factions().at(name).friendly_fire()});
    }
    for (size_t id = 0; id < factions.size(); ++id) {
      const v1::Faction& source = scenario_.factions().at(factions[id].name);
      for (const std::string& enemy : source.hostile_to().names()) {
        factions[id].enemies |= Only(FactionNamed(enemy));
        factions[FactionNamed(enemy)].enemies |= Only(id);
      }
      for (const std::string& ally : source.allied_with().names()) {
        factions[id].friends |= Only(FactionNamed(ally));
        factions[FactionNamed(ally)].friends |= Only(id);
      }
    }
  }

  void AddPickup(const std::string& name) {
    const v1::Pickup& source = scenario_.pickups().at(name);
    const std::string path = "pickups." + name;
    PickupRules& pickup = rules_.pickups.emplace_back();
    pickup.name = name;
    pickup.at = Point(source.at(), path, path, "at");
    pickup.supplies = {source.health(), source.rounds(), source.grenades()};
    if (source.has_weapon())
      pickup.supplies.weapon = IndexOfName<WeaponRules>(rules_.weapons, source.weapon());
    if (source.has_respawn_seconds())
      pickup.respawn_ticks = rules_.rate.Period(source.respawn_seconds());
    rules_.has_items = true;
  }

  int ReceiverClassNamed(const std::string& name) {
    const auto [entry, is_new] = class_ids_.emplace(FoldName(name), class_ids_.size());
    if (is_new) rules_.damage.receiver_classes.push_back(entry->first);
    return entry->second;
  }

  ArchetypeId AddArchetype(const std::string& name, const v1::Archetype& source) {
    rules_.archetypes.push_back(CompileArchetype(name, source, scenario_, rules_));
    rules_.archetypes.back().receiver_class = ReceiverClassNamed(source.damage_receiver_class());
    rules_.has_items |= rules_.archetypes.back().dropped_weapon_ticks > 0;
    return rules_.archetypes.size() - 1;
  }

  // Spawns with the same overrides share one archetype.
  ArchetypeId ArchetypeOf(const v1::Spawn& spawn, const std::string& path) {
    const v1::Archetype overrides = OverridesOf(spawn);
    const auto [entry, is_new] =
        archetype_ids_.try_emplace({spawn.archetype(), overrides.SerializeAsString()});
    if (is_new) {
      v1::Archetype patched = scenario_.archetypes().at(spawn.archetype());
      Patch(patched, overrides);
      CheckComplete(patched, path, faults_);
      entry->second = AddArchetype(spawn.archetype(), patched);
    }
    return entry->second;
  }

  void AddZone(const std::string& name) {
    const v1::Zone& source = scenario_.zones().at(name);
    const AuthoredPoint at = Point(source.at(), "zones." + name, "zones." + name, "at");
    rules_.zones.push_back({.name = name,
                            .shape = {at.position, static_cast<float>(source.radius()),
                                      static_cast<float>(source.height())},
                            .follow = source.follow(),
                            .no_cover = std::ranges::count(scenario_.no_cover().names(), name) > 0,
                            .origin = at.origin});
  }

  void AddCover(const std::string& name) {
    const v1::CoverPoint& source = scenario_.cover_points().at(name);
    const std::string path = "cover_points." + name;
    CoverRules& cover = rules_.covers.emplace_back();
    cover.at = Point(source.at(), path, path, "at");
    cover.facing_degrees = source.facing();
    if (source.has_fire_from())
      cover.fire_from = Point(source.fire_from(), path, path, "fire_from");
  }

  void AddBox(const v1::Vec3& at, const v1::Vec3& size, double facing) {
    rules_.blocker_boxes.push_back({Vec3(at.x(), at.y(), at.z()),
                                    Vec3(size.x(), size.y(), size.z()),
                                    FacingDirection(static_cast<float>(facing))});
  }

  template <typename BlockerOrProp>
  BlockerRules& AddBlocker(const std::string& name, const BlockerOrProp& source) {
    BlockerRules& blocker = rules_.blockers.emplace_back();
    blocker.name = name;
    blocker.first_box = rules_.blocker_boxes.size();
    blocker.places = 1 + source.other_places_size();
    blocker.enabled = source.enabled();
    blocker.stops_sight = source.stops_sight();
    rules_.has_glass |= !blocker.stops_sight;
    AddBox(source.at(), source.size(), source.facing());
    for (const v1::BlockerPlace& place : source.other_places())
      AddBox(place.at(), source.size(), place.has_facing() ? place.facing() : source.facing());
    return blocker;
  }

  void AddProp(const std::string& name) {
    const v1::Prop& source = scenario_.props().at(name);
    BlockerRules& prop = AddBlocker(name, source);
    prop.health = source.health();
    prop.receiver_class = ReceiverClassNamed(source.damage_receiver_class());
  }

  void AddDoor(const std::string& name) {
    const v1::Door& source = scenario_.doors().at(name);
    BlockerRules& door = rules_.blockers.emplace_back();
    door.name = name;
    door.first_box = rules_.blocker_boxes.size();
    door.enabled = !source.open();
    door.health = source.health();
    if (door.breakable()) door.receiver_class = ReceiverClassNamed(source.damage_receiver_class());
    door.is_door = rules_.has_doors = true;
    door.locked = source.locked();
    door.sound_meters = source.sound_radius();
    AddBox(source.at(), source.size(), source.facing());
  }

  void AddLink(const std::string& name) {
    const v1::Link& source = scenario_.links().at(name);
    const std::string path = "links." + name;
    LinkRules& link = rules_.links.emplace_back();
    link.name = name;
    link.kind = static_cast<LinkKind>(std::ranges::find(kLinkKindNames, source.kind()) -
                                      kLinkKindNames.begin());
    link.from = Point(source.from(), path, path, "from");
    link.to = Point(source.to(), path, path, "to");
    link.both_ways = source.has_both_ways() ? source.both_ways() : link.kind != LinkKind::kDrop;
    if (source.has_duration()) link.seconds = source.duration();
    link.action = source.has_action() ? source.action() : source.kind();
    const auto& classes = source.character_classes().names();
    link.character_classes.assign(classes.begin(), classes.end());
  }

  void AddPatrol(const std::string& name) {
    const v1::PatrolPath& source = scenario_.patrol_paths().at(name);
    PatrolRules& patrol = rules_.patrols.emplace_back();
    patrol.name = name;
    if (source.mode() == "back_and_forth") patrol.mode = PatrolMode::kBackAndForth;
    if (source.mode() == "once") patrol.mode = PatrolMode::kOnce;
    for (const v1::PatrolPoint& point : source.points()) {
      const std::string path = ItemPath("patrol_paths." + name + ".points", patrol.stops.size());
      PatrolStop& stop = patrol.stops.emplace_back();
      stop.at = Point(point.at(), path, path, "at");
      stop.wait_ticks = rules_.rate.Ticks(point.wait_seconds());
      if (point.has_facing()) stop.facing_degrees = point.facing();
    }
  }

  void AddSpawn(int index) {
    const v1::Spawn& source = scenario_.spawns(index);
    const std::string path = ItemPath("spawns", index);
    const std::string shown = "spawns." + source.name();
    SpawnRules& spawn = rules_.spawns.emplace_back();
    spawn.name = source.name();
    spawn.faction = FactionNamed(source.faction());
    spawn.archetype = ArchetypeOf(source, path);
    spawn.at = Point(source.at(), path, shown, "at");
    spawn.numbered = source.has_count();
    spawn.count = source.has_count() ? source.count() : 1;
    spawn.radius_meters = source.radius();
    spawn.squad_size = source.squad_size();
    if (source.has_facing()) spawn.facing_degrees = source.facing();
    if (source.has_advance_to()) {
      spawn.goal = Point(source.advance_to(), path, shown, "advance_to");
    }
    if (source.has_pull_back_to()) {
      spawn.goal = Point(source.pull_back_to(), path, shown, "pull_back_to");
      spawn.pulls_back = true;
    }
    if (source.has_patrol_path()) {
      spawn.patrol = IndexOfName<PatrolRules>(rules_.patrols, source.patrol_path());
    }
    if (source.has_zone()) spawn.zone = IndexOfName<ZoneRules>(rules_.zones, source.zone());
    if (source.has_respawn_seconds()) {
      spawn.respawn_ticks = rules_.rate.Ticks(source.respawn_seconds());
    }
    if (source.has_lives()) spawn.lives = source.lives();
    spawn.active = source.active();
    if (source.has_action_pack())
      spawn.pack = IndexOfName<PackRules>(rules_.mission.packs, source.action_pack());
  }

  void AddPlayerSpawn(int index) {
    const v1::PlayerSpawn& source = scenario_.player_spawns(index);
    const std::string path = ItemPath("player_spawns", index);
    SpawnRules& spawn = rules_.player_spawns.emplace_back();
    spawn.name = path;
    spawn.faction = FactionNamed(source.faction());
    spawn.archetype = archetype_ids_.at({source.archetype(), ""});
    spawn.at = Point(source.at(), path, path, "at");
    spawn.facing_degrees = source.facing();
    spawn.radius_meters = source.radius();
    if (source.has_lives()) spawn.lives = source.lives();
    if (source.has_stand_in()) spawn.stand_in = archetype_ids_.at({source.stand_in(), ""});
    spawn.respawn_ticks = rules_.rate.Ticks(source.respawn_seconds());
  }

  const v1::Scenario& scenario_;
  Faults& faults_;
  Rules rules_;
  // By the archetype's name and the serialized overrides.
  std::map<std::pair<std::string, std::string>, ArchetypeId> archetype_ids_;
  std::map<std::string, int> class_ids_;
};

}  // namespace

Rules CompileRules(const v1::Scenario& scenario, Faults& faults) {
  return RulesCompiler(scenario, faults).Compile();
}

}  // namespace enfilade
