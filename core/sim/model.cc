#include "core/sim/model.h"

#include <string>
#include <utility>

#include <absl/strings/str_join.h>

#include "core/base/hash.h"
#include "core/base/serial/field_hash.h"
#include "core/base/status.h"
#include "core/base/trig.h"
#include "core/mind/skills/skill_list.h"
#include "core/script/skills/lua_skill.h"
#include "core/sim/mode_state.h"

namespace enfilade {
namespace {

constexpr float kSnapMeters = 2;
constexpr float kHintMeters = 10'000;
constexpr size_t kMostFaults = 10;

// Collects the faults, so that a designer can mend several at once.
class Snapper {
 public:
  explicit Snapper(const Level& level) : level_(level) {}

  NavPoint Snap(const AuthoredPoint& point) {
    if (faults_.size() == kMostFaults) return {};
    const absl::StatusOr<NavPoint> ground = SnapToGround(level_, point.position);
    if (ground.ok()) return *ground;
    faults_.push_back(MessageOf(Within(point.origin, ground.status())));
    return {};
  }

  std::vector<SpawnSite> Snap(const std::vector<SpawnRules>& spawns) {
    std::vector<SpawnSite> sites;
    for (const SpawnRules& spawn : spawns) {
      sites.push_back({Snap(spawn.at)});
      if (spawn.goal) sites.back().goal = Snap(*spawn.goal);
    }
    return sites;
  }

  absl::Status status() const {
    return faults_.empty() ? absl::OkStatus() : BadInput("%s", absl::StrJoin(faults_, "\n"));
  }

 private:
  const Level& level_;
  std::vector<std::string> faults_;
};

std::vector<Cover> CoverOf(const Rules& rules, const Level& level, Snapper& snapper) {
  std::vector<Cover> covers = level.terrain().data().covers;
  for (const ZoneRules& zone : rules.zones) {
    if (!zone.no_cover) continue;
    std::erase_if(covers,
                  [&](const Cover& cover) { return zone.shape.Contains(cover.hide.position); });
  }
  for (const CoverRules& added : rules.covers) {
    const NavPoint hide = snapper.Snap(added.at);
    covers.push_back({hide, added.fire_from ? snapper.Snap(*added.fire_from) : hide,
                      FacingDirection(added.facing_degrees),
                      added.fire_from ? CoverKind::kHigh : CoverKind::kLow});
  }
  return covers;
}

Markup MarkupOf(const Rules& rules, Snapper& snapper) {
  const auto snap_all = [&](const auto& entries) {
    std::vector<NavPoint> points;
    points.reserve(entries.size());
    for (const auto& entry : entries) points.push_back(snapper.Snap(entry.at));
    return points;
  };
  const MissionRules& mission = rules.mission;
  Markup markup{.places = snap_all(mission.places),
                .flee_points = snap_all(mission.flee_points),
                .firing_points = snap_all(mission.firing_points),
                .turrets = snap_all(mission.turrets),
                .pickups = snap_all(rules.pickups)};
  for (const PatrolRules& patrol : rules.patrols)
    markup.patrol_stops.push_back(snap_all(patrol.stops));
  for (const PackRules& pack : mission.packs)
    markup.pack_places.push_back(pack.at ? std::optional(snapper.Snap(*pack.at)) : std::nullopt);
  return markup;
}

std::vector<std::vector<Base>> BasesByFaction(const Rules& rules, const Model& model) {
  std::vector<std::vector<Base>> bases(rules.factions.size());
  FactionSet has_some = 0;
  const auto add = [&](const std::vector<SpawnRules>& spawns, const std::vector<SpawnSite>& sites) {
    const FactionSet served = has_some;
    for (size_t i = 0; i < spawns.size(); ++i) {
      const SpawnRules& spawn = spawns[i];
      if (Contains(served, spawn.faction)) continue;
      bases[spawn.faction].push_back(
          {sites[i].at, spawn.radius_meters, spawn.facing_degrees.value_or(0)});
      has_some |= Only(spawn.faction);
    }
  };
  add(rules.player_spawns, model.player_sites);
  add(rules.spawns, model.spawn_sites);
  return bases;
}

std::vector<ObjectiveSetup> ObjectivesOnGround(const Rules& rules, Snapper& snapper) {
  std::vector<ObjectiveSetup> setups;
  for (const ObjectiveRules& objective : rules.objectives) {
    ObjectiveSetup& setup = setups.emplace_back(objective.setup);
    setup.area.base = snapper.Snap({setup.area.base, objective.origin + ".at"}).position;
    if (setup.has_destination)
      setup.destination = snapper.Snap({setup.destination, objective.origin + ".to"}).position;
  }
  return setups;
}

absl::Status OutlineScripts(const Rules& rules, Model& model) {
  if (rules.mission.script) {
    ASSIGN_OR_RETURN(const std::unique_ptr<Sandbox> sandbox, Sandbox::Load(*rules.mission.script));
    model.script = sandbox->outline();
  }
  if (!rules.mode) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::unique_ptr<Sandbox> sandbox, Sandbox::Load(rules.mode->script));
  model.mode_script = sandbox->outline();
  for (const auto functions : {&ScriptOutline::timers, &ScriptOutline::conditions}) {
    for (const std::string& name : model.mode_script.*functions)
      (model.script.*functions).push_back(std::string(kModePrefix) + name);
    std::ranges::sort(model.script.*functions);
  }
  return absl::OkStatus();
}

absl::Status CheckZones(const Rules& rules, const Level& level) {
  for (const ZoneRules& zone : rules.zones)
    RETURN_IF_ERROR(Within(zone.origin, CheckZoneHasGround(level, zone.shape)));
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckZoneHasGround(const Level& level, const Cylinder& zone) {
  if (!IsFinite(zone.base)) return BadInput("the point holds NaN or infinity");
  const auto ground = level.navmesh().Nearest(zone.base, zone.radius_meters + zone.height_meters);
  bool found = ground && zone.Contains(ground->position);
  level.terrain().grid().ForEachNear(
      Flat(zone.base), found ? 0 : zone.radius_meters, [&](const auto& point) {
        found = found || zone.Contains(level.terrain()[point.id].at.position);
      });
  return found ? absl::OkStatus()
               : BadInput("the zone at %s holds no ground to stand on",
                          PointText(level.mesh(), zone.base));
}

absl::StatusOr<NavPoint> SnapToGround(const Level& level, Vec3 point) {
  if (!IsFinite(point)) return BadInput("the point holds NaN or infinity");
  if (const auto ground = level.navmesh().Nearest(point, kSnapMeters)) return *ground;
  const std::optional<NavPoint> hint = level.navmesh().Nearest(point, kHintMeters);
  if (!hint)
    return BadInput("%s is off the navmesh, far outside the level", PointText(level.mesh(), point));
  return BadInput(
      "%s is off the navmesh; the nearest ground is %.1f m away at %s, and the limit is %g m",
      PointText(level.mesh(), point), Distance(point, hint->position),
      PointText(level.mesh(), hint->position), kSnapMeters);
}

absl::StatusOr<std::vector<Link>> BuildLinks(const Rules& rules, const Level& level) {
  Snapper snapper(level);
  std::vector<Link> links;
  for (const LinkRules& link : rules.links) {
    const NavPoint from = snapper.Snap(link.from);
    AddLink(link, from, snapper.Snap(link.to), links);
  }
  RETURN_IF_ERROR(snapper.status());
  if (rules.find_links) FindLinks(level, links);
  return links;
}

absl::StatusOr<std::shared_ptr<const Model>> BuildModel(Rules rules,
                                                        std::shared_ptr<const Level> level) {
  if (!std::ranges::equal(rules.blocker_boxes, level->blocker_boxes(), {}, HashFields<UprightBox>,
                          HashFields<UprightBox>)) {
    return BadInput("the level was not baked with this scenario's blockers and props");
  }
  auto model = std::make_shared<Model>();
  Snapper snapper(*level);
  model->spawn_sites = snapper.Snap(rules.spawns);
  model->player_sites = snapper.Snap(rules.player_spawns);
  model->bases = BasesByFaction(rules, *model);
  model->objectives = ObjectivesOnGround(rules, snapper);
  Markup markup = MarkupOf(rules, snapper);
  const std::vector<Cover> covers = CoverOf(rules, *level, snapper);
  RETURN_IF_ERROR(snapper.status());
  RETURN_IF_ERROR(CheckZones(rules, *level));
  ASSIGN_OR_RETURN(model->links, BuildLinks(rules, *level));
  ASSIGN_OR_RETURN(model->animations, ListAnimations(rules, model->links));
  RETURN_IF_ERROR(OutlineScripts(rules, *model));
  for (const SkillRules& skill : rules.skills) {
    if (skill.script) RETURN_IF_ERROR(ReadLuaSkill(skill).status());
  }
  model->graph = StrategicGraph(*level, model->links);
  model->covers = CoverMap(level->navmesh(), level->terrain(), covers);
  model->blocker_sites = FindBlockerSites(rules, level->navmesh(), level->settings().agent_radius);

  Hasher hasher;
  hasher.Add(rules.hash);
  hasher.Add(level->hash());
  model->hash = hasher.Digest();
  model->ai = BuildAiModel(rules, *level, model->links, std::move(markup), MakeLuaSkill);
  model->rules = std::move(rules);
  model->level = std::move(level);
  return model;
}

}  // namespace enfilade
