#include "core/io/load/mode_setup.h"

#include <algorithm>
#include <bit>

#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>

#include "core/base/status.h"
#include "core/defs/schema/schema.h"
#include "core/io/load/skirmish.h"
#include "core/level/mode_sites.h"
#include "core/level/nav/route_search.h"
#include "core/level/skirmish_sites.h"

namespace enfilade {
namespace {

std::string YamlText(const std::string& text) { return '"' + absl::Utf8SafeCHexEscape(text) + '"'; }

std::optional<ObjectiveKind> KindPlayedFor(const ModeRules& mode) {
  if (mode.kind == "domination") return ObjectiveKind::kHold;
  if (mode.kind == "capture_the_flag") return ObjectiveKind::kCarry;
  if (mode.kind == "demolition") return ObjectiveKind::kUse;
  return std::nullopt;
}

bool HasObjectiveOfKind(const Rules& rules, ObjectiveKind kind) {
  return std::ranges::count(rules.objectives, kind,
                            [](const ObjectiveRules& one) { return one.setup.kind; }) > 0;
}

// Each side's first player spawn, in the order in which they were written.
std::vector<const SpawnRules*> FirstBases(const Rules& rules) {
  std::vector<const SpawnRules*> bases;
  FactionSet left = rules.sides;
  for (const SpawnRules& spawn : rules.player_spawns) {
    if (Contains(left, spawn.faction)) bases.push_back(&spawn);
    left &= ~Only(spawn.faction);
  }
  return bases;
}

// A level is never quite fair, so sides that are placed on it change ends. Demolition always does.
absl::StatusOr<std::string> BasesYaml(const Definitions& definitions, const Level& level) {
  const v1::Scenario& scenario = definitions.scenario;
  std::string yaml;
  std::vector<std::string> sides = KeysOf(scenario.factions());
  if (sides.empty()) {
    sides = {"red", "blue"};
    yaml = "factions: {red: {hostile_to: [blue]}, blue: {}}\n";
  }
  if (sides.size() != 2)
    return BadInput("bases are placed for two factions; give these %d player_spawns", sides.size());
  ASSIGN_OR_RETURN(const SitePair bases, PlaceBases(level, /*island=*/0));
  const int team_size =
      scenario.mode().has_team_size() ? scenario.mode().team_size() : kDefaultTeamSize;
  absl::StrAppendFormat(&yaml, "mode: {team_size: %d%s}\nplayer_spawns:\n", team_size,
                        scenario.mode().has_half_time() ? "" : ", half_time: true");
  for (int side = 0; side < 2; ++side) {
    absl::StrAppendFormat(&yaml, "  - {faction: %s, %s}\n", YamlText(sides[side]),
                          MusterYaml(level, bases[side], bases[1 - side], team_size));
  }
  return yaml;
}

// With one side, the other end of the level stands for a second.
absl::StatusOr<SitePair> GroundOfBases(const std::vector<const SpawnRules*>& bases,
                                       const Level& level) {
  SitePair ground;
  for (size_t i = 0; i < std::min<size_t>(bases.size(), 2); ++i) {
    const absl::StatusOr<NavPoint> snapped = SnapToGround(level, bases[i]->at.position);
    RETURN_IF_ERROR(Within(bases[i]->at.origin, snapped.status()));
    ground.at(i) = *snapped;
  }
  if (bases.size() > 1) return ground;
  ASSIGN_OR_RETURN(const SitePair ends, FarEnds(level, level.navmesh().IslandOf(ground[0].poly)));
  ground[1] = std::ranges::max(
      ends, {}, [&](NavPoint end) { return Distance(end.position, ground[0].position); });
  return ground;
}

// What is placed is merged over what was written, so it must not take one of those names.
std::string FreeObjectiveName(const Definitions& definitions, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; definitions.written_objectives.contains(name); ++number)
    name = absl::StrCat(wanted, number);
  return name;
}

absl::StatusOr<std::string> ObjectivesYaml(const Definitions& definitions, ObjectiveKind kind,
                                           const Level& level) {
  const Rules& rules = definitions.rules;
  const std::vector<const SpawnRules*> bases = FirstBases(rules);
  if (kind != ObjectiveKind::kHold && bases.size() != 2)
    return BadInput("its objectives are placed for two sides, and there are %d", bases.size());
  ASSIGN_OR_RETURN(const SitePair ground, GroundOfBases(bases, level));
  std::string yaml = "objectives:\n";
  const auto add = [&](const std::string& name, NavPoint at, const SpawnRules* owner) {
    absl::StrAppendFormat(
        &yaml, "  %s: {kind: %s, at: %s%s}\n", YamlText(FreeObjectiveName(definitions, name)),
        std::string(NameOf(kind)), YamlPoint(level, at.position),
        owner == nullptr ? "" : ", owner: " + YamlText(rules.factions[owner->faction].name));
  };
  if (kind == ObjectiveKind::kHold) {
    ASSIGN_OR_RETURN(const auto areas, PlaceAreasToHold(level, ground));
    add("a", areas[0], nullptr);
    add("b", areas[1], nullptr);
    add("c", areas[2], nullptr);
  } else if (kind == ObjectiveKind::kCarry) {
    ASSIGN_OR_RETURN(const SitePair flags, PlaceFlags(level, ground));
    for (int side = 0; side < 2; ++side)
      add(rules.factions[bases[side]->faction].name + "_flag", flags.at(side), bases[side]);
  } else {
    ASSIGN_OR_RETURN(const SitePair sites, PlaceBombSites(level, ground));
    add("a", sites[0], bases[1]);
    add("b", sites[1], bases[1]);
  }
  return yaml;
}

absl::Status CheckSidesOfMode(const Rules& rules, const ModeRules& mode) {
  const int sides = std::popcount(rules.sides);
  const bool takes_two = mode.kind == "demolition" || mode.half_time;
  if (takes_two && sides != 2)
    return BadInput("mode: it takes two hostile sides with spawns, and there are %d", sides);
  const bool has_hostile_sides =
      std::ranges::any_of(FirstBases(rules), [&](const SpawnRules* base) {
        return (rules.factions[base->faction].enemies & rules.sides) != 0;
      });
  if ((mode.kind == "team_deathmatch" || sides > 1) && !has_hostile_sides)
    return BadInput("mode: no two of its sides are hostile; see `hostile_to` under factions");
  return absl::OkStatus();
}

// Unless `past_blockers` is set, the blockers that stand at the start are taken to stand for good.
bool HasWayTo(const Model& model, NavPoint from, NavPoint to, bool past_blockers) {
  const Navmesh& navmesh = model.level->navmesh();
  const int start = navmesh.IslandOf(from.poly);
  const int end = navmesh.IslandOf(to.poly);
  if (start != end) return model.ai.islands.Leads(start, end);
  if (past_blockers || model.blocker_sites.empty()) return true;
  const Rules& rules = model.rules;
  const NavOverlay overlay =
      TravellersOverlay(rules, model.blocker_sites,
                        FirstOverlay(rules, model.blocker_sites).standing, FirstLocks(rules));
  return RouteSearch(navmesh).Find(from, to, overlay, kUnlimitedExpansions).status ==
         RouteStatus::kComplete;
}

}  // namespace

absl::StatusOr<std::string> ModeSidesYaml(const Level& level, int team_size, int island) {
  RETURN_IF_ERROR(CheckRoomOnIsland(level, 2 * team_size, island));
  ASSIGN_OR_RETURN(const SitePair bases, PlaceBases(level, island));
  std::string spawns = "spawns:\n";
  std::string player_spawns = "player_spawns:\n";
  for (int side = 0; side < 2; ++side) {
    const char* name = side == 0 ? "red" : "blue";
    const std::string place = MusterYaml(level, bases[side], bases[1 - side], team_size);
    absl::StrAppendFormat(&spawns, "  - {name: %s, faction: %s, %s, count: %d, squad_size: 4}\n",
                          name, name, place, team_size);
    absl::StrAppendFormat(&player_spawns, "  - {faction: %s, %s}\n", name, place);
  }
  return absl::StrFormat(
      "find_links: true\nfactions: {red: {hostile_to: [blue]}, blue: {}}\n"
      "mode: {team_size: %d, half_time: true}\n%s%s",
      team_size, spawns, player_spawns);
}

absl::StatusOr<std::string> MissingPartsYaml(const Definitions& definitions, const Level& level) {
  const Rules& rules = definitions.rules;
  if (!rules.mode) return "";
  const std::optional<ObjectiveKind> kind = KindPlayedFor(*rules.mode);
  absl::StatusOr<std::string> yaml = "";
  if (rules.sides == 0) {
    yaml = BasesYaml(definitions, level);
  } else if (kind && !HasObjectiveOfKind(rules, *kind)) {
    yaml = ObjectivesYaml(definitions, *kind, level);
  }
  RETURN_IF_ERROR(Within("mode", yaml.status()));
  return yaml;
}

absl::Status CheckModeIsPlayable(const Model& model) {
  const Rules& rules = model.rules;
  if (rules.mode) RETURN_IF_ERROR(CheckSidesOfMode(rules, *rules.mode));
  const bool may_open_ways =
      rules.mission.script ||
      (rules.mode && rules.mode->script.text.find("set_blocker") != std::string::npos);
  std::vector<std::string> faults;
  for (size_t i = 0; i < rules.objectives.size(); ++i) {
    const ObjectiveSetup& setup = model.objectives[i];
    std::vector<Vec3> places = {setup.area.base};
    if (setup.has_destination) places.push_back(setup.destination);
    for (const Vec3 place : places) {
      const NavPoint goal = *SnapToGround(*model.level, place);
      for (size_t side = 0; side < model.bases.size(); ++side) {
        const auto has_way = [&](const Base& base) {
          return HasWayTo(model, base.at, goal,
                          may_open_ways || setup.kind == ObjectiveKind::kDestroy);
        };
        if (!Contains(rules.sides, side) || model.bases[side].empty() ||
            std::ranges::any_of(model.bases[side], has_way))
          continue;
        faults.push_back(
            absl::StrFormat("%s: '%s' cannot reach it: there is no way from %s to %s",
                            rules.objectives[i].origin, rules.factions[side].name,
                            PointText(model.level->mesh(), model.bases[side][0].at.position),
                            PointText(model.level->mesh(), place)));
      }
    }
  }
  return faults.empty() ? absl::OkStatus() : BadInput("%s", absl::StrJoin(faults, "\n"));
}

}  // namespace enfilade
