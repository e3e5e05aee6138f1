#include "core/io/load/bake_radius.h"

#include <set>

#include <absl/strings/match.h>
#include <absl/strings/str_format.h>

namespace enfilade {
namespace {

// The widest archetype that a spawn or the script names. Null if none is over `radius_meters`.
const ArchetypeRules* WidestOver(const Rules& rules, float radius_meters) {
  std::set<size_t> spawned;
  for (const auto* spawns : {&rules.spawns, &rules.player_spawns}) {
    for (const SpawnRules& spawn : *spawns) {
      spawned.insert(spawn.archetype);
      if (spawn.stand_in) spawned.insert(*spawn.stand_in);
    }
  }
  const std::string scripts = (rules.mission.script ? rules.mission.script->text : "") +
                              (rules.mode ? rules.mode->script.text : "");
  const ArchetypeRules* widest = nullptr;
  for (size_t i = 0; i < rules.archetypes.size(); ++i) {
    const ArchetypeRules& archetype = rules.archetypes[i];
    if (archetype.body.radius_meters <= radius_meters) continue;
    const auto is_quoted = [&](const char* quote) {
      return absl::StrContains(scripts, quote + archetype.name + quote);
    };
    if (!spawned.contains(i) && !is_quoted("\"") && !is_quoted("'")) continue;
    widest = &archetype;
    radius_meters = archetype.body.radius_meters;
  }
  return widest;
}

float WrittenRadius(const Definitions& definitions) {
  return static_cast<float>(definitions.scenario.level().agent_radius());
}

const ArchetypeRules* WidenerOf(const Definitions& definitions) {
  return definitions.sets_agent_radius ? nullptr
                                       : WidestOver(definitions.rules, WrittenRadius(definitions));
}

}  // namespace

float BakeRadiusFor(const Definitions& definitions) {
  const ArchetypeRules* widest = WidenerOf(definitions);
  return widest != nullptr ? widest->body.radius_meters : WrittenRadius(definitions);
}

std::optional<std::string> DescribeGrownRadius(const Definitions& definitions) {
  constexpr float kNarrowestDoorInRadii = 2.125F;
  const ArchetypeRules* widest = WidenerOf(definitions);
  if (widest == nullptr) return std::nullopt;
  return absl::StrFormat(
      "the level is baked for '%s', whose radius is %g m, so doors under about %.1f m are shut to "
      "everyone; set level.agent_radius to choose another radius",
      widest->name, widest->body.radius_meters, kNarrowestDoorInRadii * widest->body.radius_meters);
}

std::optional<std::string> DescribeMisfit(const Rules& rules, float bake_radius_meters) {
  const ArchetypeRules* widest = WidestOver(rules, bake_radius_meters);
  if (widest == nullptr) return std::nullopt;
  return absl::StrFormat(
      "'%s' has a radius of %g m and level.agent_radius is %g m, so it reaches into walls and "
      "passes "
      "gaps that are too narrow for it",
      widest->name, widest->body.radius_meters, bake_radius_meters);
}

}  // namespace enfilade
