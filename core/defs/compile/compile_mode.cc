#include "core/defs/compile/compile_mode.h"

#include <algorithm>
#include <filesystem>

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include "core/defs/compile/sections.h"
#include "core/defs/schema/schema.h"

namespace enfilade {
namespace {

template <typename Enum>
Enum ChoiceNamed(const auto& names, const std::string& name) {
  return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

CommanderRules CompileCommander(const v1::Faction& faction, TickRate rate) {
  const v1::CommanderParams& params = faction.commander_params();
  CommanderRules rules;
  rules.kind = ChoiceNamed<CommanderKind>(kCommanderKindNames, faction.commander());
  rules.think_ticks = rate.Period(params.think_interval());
  rules.squad_size = params.squad_size();
  rules.memory_seconds = params.memory_time();
  rules.reach_seconds = params.reach_time();
  rules.defender_edge = params.defender_edge();
  rules.defense_weight = params.defense_weight();
  rules.switch_margin = params.switch_margin();
  rules.gather_meters = params.gather_range();
  rules.gather_seconds = params.gather_time();
  rules.danger_cost = params.danger_cost();
  rules.late_risk = params.late_risk();
  rules.ask_count = params.ask_count();
  rules.ask_meters = params.ask_range();
  rules.ask_ticks = rate.Ticks(params.ask_time());
  return rules;
}

void CheckObjective(const v1::Scenario& scenario, const std::string& name, Faults& faults) {
  const v1::Objective& source = scenario.objectives().at(name);
  const std::string path = "objectives." + name;
  const std::string& kind = source.kind();
  const bool has_subject = kind == "escort" || kind == "destroy";
  if (has_subject && (!source.has_subject() || !source.has_owner()))
    faults.Add(path, "an objective of the kind " + Quoted(kind) + " needs a subject and an owner");
  if (!has_subject && source.has_subject())
    faults.Add(path + ".subject", "only 'escort' and 'destroy' have one");
  if (has_subject && source.has_seconds())
    faults.Add(path + ".seconds", "only 'hold', 'use' and 'carry' take time");
  if (kind != "carry" && source.has_to()) faults.Add(path + ".to", "only 'carry' has one");
  if (kind == "destroy" && source.has_subject() && !scenario.props().contains(source.subject()))
    faults.AddUnknown(path + ".subject", "prop", source.subject(), KeysOf(scenario.props()));
}

ObjectiveRules CompileObjective(const std::string& name, const v1::Objective& source,
                                const Rules& rules, const Faults& faults) {
  const auto point = [](const v1::Vec3& at) { return Vec3(at.x(), at.y(), at.z()); };
  ObjectiveSetup setup{.name = name,
                       .has_destination = source.has_to(),
                       .destination = point(source.to()),
                       .subject = source.subject(),
                       .weight = static_cast<float>(source.weight()),
                       .active = source.active(),
                       .public_owner = source.public_owner(),
                       .public_progress = source.public_progress(),
                       .public_position = source.public_position()};
  setup.Become(ChoiceNamed<ObjectiveKind>(kObjectiveKindNames, source.kind()));
  setup.area.base = point(source.at());
  setup.area.height_meters = source.height();
  if (source.has_radius()) setup.area.radius_meters = source.radius();
  if (source.has_seconds()) setup.seconds = source.seconds();
  if (source.has_owner())
    setup.first_owner = IndexOfName<FactionRules>(rules.factions, source.owner());
  const std::string path = "objectives." + name;
  return {name, setup, faults.OriginOf(path) + ": " + path};
}

void CheckParams(const v1::Mode& mode, const ScriptSource& script, Faults& faults) {
  for (const std::string& name : KeysOf(mode.params())) {
    const std::string& value = mode.params().at(name).value();
    double seconds = 0;
    const bool is_duration = absl::SimpleAtod(value, &seconds) && seconds > 0;
    if (!absl::StrContains(script.text, '"' + name + '"') &&
        !absl::StrContains(script.text, "'" + name + "'")) {
      faults.Add("mode.params." + name, script.file + " reads no such parameter");
    } else if (!mode.has_script() && !is_duration) {
      faults.Add("mode.params." + name, "expected seconds above 0, but found " + Quoted(value));
    }
  }
}

ModeRules CompileModeItself(const v1::Mode& source, const ScriptSource& script, TickRate rate) {
  ModeRules mode{.kind = source.has_kind() ? source.kind()
                                           : std::filesystem::path(script.file).stem().string(),
                 .script = script,
                 .team_size = source.team_size(),
                 .warm_up_ticks = rate.Ticks(source.warm_up()),
                 .half_time = source.half_time(),
                 .aim = source.aim()};
  if (source.has_score_limit()) mode.score_limit = source.score_limit();
  if (source.has_time_limit()) mode.time_limit_ticks = rate.Ticks(source.time_limit());
  for (const auto& [name, param] : source.params()) mode.params[name] = param.value();
  return mode;
}

}  // namespace

void CompileMode(const v1::Scenario& scenario, const std::optional<ScriptSource>& script,
                 Rules& rules, Faults& faults) {
  for (FactionRules& faction : rules.factions)
    faction.commander = CompileCommander(scenario.factions().at(faction.name), rules.rate);
  const std::vector<std::string> sides = SidesOf(scenario);
  for (const std::string& side : sides)
    rules.sides |= Only(IndexOfName<FactionRules>(rules.factions, side));
  if (scenario.objectives_size() > kMostObjectives)
    faults.Add("objectives", absl::StrCat("the limit is ", kMostObjectives));
  for (const std::string& name : KeysOf(scenario.objectives())) {
    CheckObjective(scenario, name, faults);
    rules.objectives.push_back(
        CompileObjective(name, scenario.objectives().at(name), rules, faults));
  }
  rules.call_outs = scenario.has_call_outs() ? scenario.call_outs() : HasMode(scenario);
  if (!HasMode(scenario)) return;
  if (!script) return faults.Add("mode", "its script is missing");

  CheckParams(scenario.mode(), *script, faults);
  if (scenario.mode().half_time() && sides.size() > 2)
    faults.Add("mode.half_time", "only two sides can change ends");
  rules.mode = CompileModeItself(scenario.mode(), *script, rules.rate);
  rules.end_when = EndWhen::kScript;
  for (ProjectileRules& projectile : rules.projectiles)
    projectile.damage_to_players = projectile.damage;
  for (ArchetypeRules& archetype : rules.archetypes)
    archetype.strike.damage_to_players = archetype.strike.damage;
}

}  // namespace enfilade
