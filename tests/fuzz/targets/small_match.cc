#include "tests/fuzz/targets/small_match.h"

#include <utility>

#include "content/levels/builder.h"
#include "core/level/bake/bake.h"

namespace enfilade {
namespace {

constexpr const char* kLeastStandard = R"(
weapons: {gun: }
grenades: {frag: }
accuracy_curves: {assault_rifle: {points: [{meters: 0, chance_to_hit: 0.5}]}}
weapon_skills: {mounted_gun: {weapon: gun}}
visions: {standard: }
difficulties: {regular: }
targeting_params: {standard: }
combat_behaviors: {mid_range: }
character_classes: {soldier: }
archetypes:
  rifleman: {skills: [idle, advance, open_combat, cover], weapon_skill: mounted_gun}
  player: {weapons: gun, grenades: frag}
)";

constexpr const char* kSmallScenario = R"(
level: yard.obj
end_when: script
script: mission.lua
player_signals: wave
factions: {red: {hostile_to: blue}, blue: }
zones: {post: {at: [0, 0, 5], radius: 3}}
blockers: {door: {at: [5, 0, 0], size: [2, 2, 0.3]}}
spawns:
  - {name: guards, faction: red, at: [0, 0, 6], count: 2, squad_size: 2, zone: post}
  - {name: mara, faction: blue, at: [0, 0, -6], advance_to: [0, 0, 6]}
  - {name: late, faction: red, at: [-5, 0, 6], active: false}
player_spawns: [{faction: blue, at: [-5, 0, -6], radius: 1}]
)";

std::shared_ptr<const Model> BuildSmallModel() {
  Rules rules = LoadOverLeastContent(kSmallScenario).value().rules;
  LevelBuilder yard;
  yard.Floor({-8, 8, -8, 8});
  yard.LowWall({-2, 2, 0, 0.4F});
  SerialExecutor executor;
  auto level = BakeLevel(yard.Take(), {}, executor, nullptr, rules.blocker_boxes).value();
  return BuildModel(std::move(rules), std::move(level)).value();
}

}  // namespace

absl::StatusOr<Definitions> LoadOverLeastContent(const std::string& yaml,
                                                 const LevelConsultant& read_level) {
  const MemoryFiles files({{"standard/standard.yaml", kLeastStandard},
                           {"standard/damage.csv", "class,gun\nlight-class,20\n"},
                           {"mission.lua", "function on.signal() state.heard = true end\n"},
                           {"tuning.yaml", "archetypes: {rifleman: {health: 50}}\n"},
                           {"fuzzed.yaml", yaml}});
  return LoadDefinitions({&files, "fuzzed.yaml", &files, {}, read_level});
}

const std::shared_ptr<const Model>& SmallModel() {
  static const std::shared_ptr<const Model> kModel = BuildSmallModel();
  return kModel;
}

}  // namespace enfilade
