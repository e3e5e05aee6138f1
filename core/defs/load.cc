#include "core/defs/load.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include "core/base/status.h"
#include "core/defs/compile/compile.h"
#include "core/defs/compile/compile_mode.h"
#include "core/defs/compile/damage_rules.h"
#include "core/defs/compile/expectations.h"
#include "core/defs/compile/live_changes.h"
#include "core/defs/compile/rules_hash.h"
#include "core/defs/compile/scenario_checks.h"
#include "core/defs/compile/sections.h"
#include "core/defs/read/damage_table.h"
#include "core/defs/read/markup.h"
#include "core/defs/read/message_reader.h"
#include "core/defs/read/presets.h"
#include "core/defs/read/scenario_files.h"
#include "core/defs/read/script_text.h"
#include "core/defs/read/setting.h"
#include "core/defs/schema/coordinates.h"
#include "core/defs/schema/extends.h"
#include "core/defs/schema/patch.h"
#include "core/defs/schema/unused.h"
#include "core/defs/schema/validate.h"
#include "enfilade/v1/stored_definitions.pb.h"

namespace enfilade {

// The files and settings merged, and `extends` not yet resolved, so that a later setting spreads to
// all that extends what it changes.
struct WrittenDefinitions {
  v1::Scenario scenario;
  DamageTable damage;
  std::optional<ScriptSource> script;
  std::optional<ScriptSource> mode_script;
  std::map<std::string, ScriptSource> skill_scripts;  // By path.
};

namespace {

constexpr const char* kPlacedPath = "the placing of the mode";

// Markup needs no other definition to name it: the AI or the script finds it.
bool IsUsedOnlyByName(const std::string& entry_path) {
  const std::string section = entry_path.substr(0, entry_path.find('.'));
  const bool is_for_scripts = section == "places" || section == "lines" || section == "mode";
  return !WorksUnnamed(section) && !is_for_scripts &&
         !absl::StrContains(entry_path, ".skill_priorities.");
}

// Applies the settings, checks every value, and returns the paths of the entries that are named.
absl::StatusOr<std::set<std::string>> ApplySettings(v1::Scenario& scenario,
                                                    std::span<const std::string> sets,
                                                    Faults& faults) {
  std::vector<AddedEntry> added;
  for (const std::string& setting : sets) {
    ASSIGN_OR_RETURN(const std::vector<AddedEntry> more, ApplySetting(scenario, setting, faults));
    added.insert(added.end(), more.begin(), more.end());
  }

  std::set<std::string> named = CheckValues(scenario, faults);
  for (const AddedEntry& entry : added) {
    if (!named.contains(entry.path) && IsUsedOnlyByName(entry.path))
      faults.AddLocated(entry.complaint);
  }

  RETURN_IF_ERROR(faults.status());
  return named;
}

// A level that is described wrongly is not read: the checks of the whole scenario will say why.
absl::Status ConsultLevel(const DefinitionSource& source, v1::Scenario& scenario, Faults& faults) {
  if (!source.read_level) return absl::OkStatus();
  v1::Scenario alone;
  v1::LevelSource& level = *alone.mutable_level() = scenario.level();
  Presets().Fill(level);
  Faults own_faults;
  CheckValues(alone, own_faults);
  if (!own_faults.status().ok() || (level.file().empty() && level.files().names().empty()))
    return absl::OkStatus();

  const absl::StatusOr<LevelFindings> found = source.read_level(level);
  if (!found.ok()) {
    if (faults.status().ok()) return found.status();
    faults.AddLocated(MessageOf(found.status()));
    return faults.status();
  }
  if (found->origin != glm::dvec3(0)) {
    v1::Vec3& origin = *scenario.mutable_level()->mutable_origin();
    origin.set_x(found->origin.x);
    origin.set_y(found->origin.y);
    origin.set_z(found->origin.z);
  }
  AddMarkup(found->nodes, scenario, faults);
  return absl::OkStatus();
}

void FillScenarioPresets(v1::Scenario& scenario) {
  // Spawns are set aside, because presets must not fill their skill_params, which are overrides.
  google::protobuf::RepeatedPtrField<v1::Spawn> spawns;
  spawns.Swap(scenario.mutable_spawns());
  Presets presets;
  presets.Fill(scenario);
  int number = 0;
  for (v1::Spawn& spawn : spawns) {
    const bool is_group = spawn.has_count();
    presets.FillOwnFields(spawn);
    if (!is_group) spawn.clear_count();
    ++number;
    if (!spawn.has_name()) spawn.set_name(absl::StrCat(spawn.archetype(), "-", number));
  }
  spawns.Swap(scenario.mutable_spawns());
}

// Presets name standard entries, such as the rifleman, which only a damaged file can lack.
absl::Status CheckPresetNames(v1::Scenario scenario, Faults& faults) {
  ResolveExtends(scenario, faults);
  RETURN_IF_ERROR(faults.status());
  FillScenarioPresets(scenario);
  CheckValues(scenario, faults);
  return faults.status();
}

absl::StatusOr<DamageTable> ReadDamageTables(const DefinitionSource& source,
                                             const v1::Scenario& scenario, const Faults& faults) {
  const std::vector<std::string> weapons = KeysOf(scenario.weapons());
  const std::string standard_path = "standard/damage.csv";
  DamageTable table;
  ASSIGN_OR_RETURN(const std::string standard, ReadDefinitionText(*source.standard, standard_path));
  RETURN_IF_ERROR(MergeDamageTable(table, standard, standard_path, weapons));
  if (!scenario.has_damage_table()) return table;

  const auto text = ReadDefinitionText(*source.files, scenario.damage_table());
  RETURN_IF_ERROR(Within(faults.OriginOf("damage_table") + ": damage_table", text.status()));
  RETURN_IF_ERROR(MergeDamageTable(table, *text, scenario.damage_table(), weapons));
  return table;
}

absl::StatusOr<ScriptSource> ReadScript(const Files& files, const std::string& path,
                                        const std::string& field, const Faults& faults) {
  const absl::StatusOr<std::string> text = ReadDefinitionText(files, path);
  RETURN_IF_ERROR(Within(faults.OriginOf(field) + ": " + field, text.status()));
  ASSIGN_OR_RETURN(std::string checked, CheckedScriptText(*text, path));
  return ScriptSource{std::filesystem::path(path).filename(), std::move(checked)};
}

// `--mode` takes a kind or a file. What belongs to another mode is forgotten.
void ChooseMode(const std::string& chosen, v1::Scenario& scenario, Faults& faults) {
  const bool is_file = absl::EndsWithIgnoreCase(chosen, ".lua");
  v1::Mode& mode = *scenario.mutable_mode();
  const std::string before = mode.kind();
  mode.clear_kind();
  faults.SetOrigin("mode", "--mode");
  PatchFromDocument(
      mode, "mode",
      MapOfOne(is_file ? "script" : "kind", {.kind = DocumentNode::Kind::kScalar, .text = chosen}),
      {.name = "--mode", .has_lines = false}, faults);
  if (!is_file && mode.kind() == before) return;
  if (!is_file) mode.clear_script();
  mode.clear_score_limit();
  mode.clear_aim();
  mode.clear_params();
}

// A built-in kind brings presets, and a script unless the scenario has its own.
absl::Status ReadMode(const Files& files, const Files& standard, WrittenDefinitions& written,
                      Faults& faults) {
  if (!HasMode(written.scenario)) return absl::OkStatus();
  v1::Mode& mode = *written.scenario.mutable_mode();
  const std::string stem = "modes/" + mode.kind();
  if (mode.has_kind()) {
    ASSIGN_OR_RETURN(const std::string text, ReadDefinitionText(standard, stem + ".yaml"));
    ASSIGN_OR_RETURN(const DocumentNode document, ParseYaml(text, stem + ".yaml"));
    v1::Mode presets;
    Faults unused;
    PatchFromDocument(presets, "mode", document, {}, unused);
    PatchBeneath(mode, presets);
  }
  ASSIGN_OR_RETURN(written.mode_script,
                   mode.has_script() ? ReadScript(files, mode.script(), "mode.script", faults)
                                     : ReadScript(standard, stem + ".lua", "mode.kind", faults));
  return absl::OkStatus();
}

absl::StatusOr<Definitions> Resolve(std::shared_ptr<const WrittenDefinitions> written,
                                    Faults& faults) {
  Definitions loaded{.scenario = written->scenario};
  ResolveExtends(loaded.scenario, faults);
  RETURN_IF_ERROR(faults.status());

  loaded.warnings = ApplyMode(loaded.scenario, faults);
  FillScenarioPresets(loaded.scenario);
  CheckComplete(loaded.scenario, "", faults);
  RETURN_IF_ERROR(faults.status());
  CheckScenario(loaded.scenario, faults);
  RETURN_IF_ERROR(faults.status());

  const v1::Vec3& origin = loaded.scenario.level().origin();
  std::optional<v1::Scenario> shifted;
  if (loaded.scenario.level().has_origin())
    shifted = Shifted(loaded.scenario, {-origin.x(), -origin.y(), -origin.z()});
  const v1::Scenario& local = shifted ? *shifted : loaded.scenario;
  loaded.rules = CompileRules(local, faults);
  CompileMode(local, written->mode_script, loaded.rules, faults);
  LinkWeaponsToParents(written->scenario, loaded.rules);
  std::ranges::move(AddDamageRules(loaded.rules, written->damage, faults),
                    std::back_inserter(loaded.warnings));
  loaded.rules.mission.script = written->script;
  loaded.rules.skills = CompileSkills(loaded.scenario, written->skill_scripts, faults);
  loaded.rules.expectations = CompileExpectations(loaded.scenario, loaded.rules, faults);
  RETURN_IF_ERROR(faults.status());
  loaded.rules.hash = HashRules(loaded.scenario, loaded.rules);
  loaded.rules.written = std::move(written);
  return loaded;
}

}  // namespace

bool IsLevelSetting(const std::string& setting) {
  return absl::StartsWith(absl::StripLeadingAsciiWhitespace(setting), "level");
}

absl::StatusOr<Definitions> LoadDefinitions(const DefinitionSource& source) {
  const FilesWithBuiltIns readable(*source.files, *source.standard);
  Faults faults;
  auto written = std::make_shared<WrittenDefinitions>();
  AddStandardSkills(written->scenario);
  ScenarioFiles files(written->scenario, faults);
  RETURN_IF_ERROR(files.Merge(*source.standard, "standard/standard.yaml", ""));
  std::set<std::string> used = EntryPaths(written->scenario);
  RETURN_IF_ERROR(files.Merge(readable, source.path, ""));

  // Some settings say how to read the level, and the others may change what it holds.
  std::vector<std::string> other_sets;
  for (const std::string& setting : source.sets) {
    if (IsLevelSetting(setting)) {
      RETURN_IF_ERROR(ApplySetting(written->scenario, setting, faults).status());
    } else {
      other_sets.push_back(setting);
    }
  }
  RETURN_IF_ERROR(ConsultLevel(source, written->scenario, faults));
  for (const std::string& yaml : source.placed) {
    MemoryFiles placed;
    placed.Add(kPlacedPath, yaml);
    RETURN_IF_ERROR(files.Merge(placed, kPlacedPath, ""));
    faults.SetOrigin("", source.path);
  }
  if (!source.mode.empty()) ChooseMode(source.mode, written->scenario, faults);
  ASSIGN_OR_RETURN(std::set<std::string> named,
                   ApplySettings(written->scenario, other_sets, faults));
  used.merge(named);

  ASSIGN_OR_RETURN(written->damage, ReadDamageTables(source, written->scenario, faults));
  if (written->scenario.has_script()) {
    ASSIGN_OR_RETURN(written->script,
                     ReadScript(readable, written->scenario.script(), "script", faults));
  }
  RETURN_IF_ERROR(ReadMode(readable, *source.standard, *written, faults));
  std::string mentions = written->script ? written->script->text : "";
  if (written->mode_script) mentions += written->mode_script->text;
  for (const std::string& name : KeysOf(written->scenario.skills())) {
    const v1::Skill& skill = written->scenario.skills().at(name);
    if (!skill.has_script()) continue;
    ASSIGN_OR_RETURN(written->skill_scripts[skill.script()],
                     ReadScript(readable, skill.script(), "skills." + name + ".script", faults));
    mentions += written->skill_scripts[skill.script()].text;
  }
  ASSIGN_OR_RETURN(Definitions loaded, Resolve(written, faults));
  for (const auto& entry : written->scenario.objectives())
    loaded.written_objectives.insert(entry.first);
  loaded.sets_agent_radius = written->scenario.level().has_agent_radius();
  for (const v1::Expectation& clause : loaded.scenario.expect())
    mentions += clause.Utf8DebugString();
  loaded.unused = FindUnusedEntries(loaded.scenario, used, mentions, faults);
  return loaded;
}

absl::StatusOr<Rules> PatchRules(const Rules& rules, std::span<const std::string> sets) {
  Faults faults;
  faults.SetOrigin("", "the definitions");
  auto written = std::make_shared<WrittenDefinitions>(*rules.written);
  RETURN_IF_ERROR(ApplySettings(written->scenario, sets, faults).status());

  const v1::Scenario& before = rules.written->scenario;
  const v1::Scenario& after = written->scenario;
  if (before.level().SerializeAsString() != after.level().SerializeAsString() ||
      before.damage_table() != after.damage_table() || before.script() != after.script()) {
    return BadInput("the level, the damage table and the script cannot be changed in mid-match");
  }
  if (before.mode().kind() != after.mode().kind() ||
      before.mode().script() != after.mode().script())
    return BadInput("the mode cannot be changed in mid-match");
  ASSIGN_OR_RETURN(Definitions patched, Resolve(std::move(written), faults));
  if (const std::optional<std::string> what = ChangeOfStructure(rules, patched.rules))
    return BadInput("%s cannot be changed in mid-match", *what);
  patched.rules.written = rules.written;
  return std::move(patched.rules);
}

v1::StoredDefinitions StoreDefinitions(const Rules& rules) {
  const WrittenDefinitions& written = *rules.written;
  v1::StoredDefinitions stored;
  v1::Scenario& scenario = *stored.mutable_scenario() = written.scenario;
  // Recordings and saves get shared, so the author's folders are taken out of the paths.
  v1::LevelSource& level = *scenario.mutable_level();
  level.set_file(std::filesystem::path(level.file().empty() ? level.files().names(0) : level.file())
                     .filename());
  level.clear_files();
  level.clear_walkable();
  scenario.clear_damage_table();
  if (written.script) {
    scenario.set_script(written.script->file);
    stored.set_script(written.script->text);
  }
  if (written.mode_script) {
    if (scenario.mode().has_script())
      scenario.mutable_mode()->set_script(written.mode_script->file);
    stored.set_mode_script(written.mode_script->text);
  }
  for (auto& [name, skill] : *scenario.mutable_skills()) {
    if (!skill.has_script()) continue;
    const ScriptSource& script = written.skill_scripts.at(skill.script());
    skill.set_script(name + "/" + script.file);
    (*stored.mutable_skill_scripts())[skill.script()] = script.text;
  }
  for (const auto& [name, row] : written.damage)
    (*stored.mutable_damage())[name].mutable_cells()->insert(row.cells.begin(), row.cells.end());
  return stored;
}

absl::StatusOr<Rules> RestoreDefinitions(const v1::StoredDefinitions& stored) {
  const std::string origin = "the stored definitions";
  auto written = std::make_shared<WrittenDefinitions>();
  written->scenario = stored.scenario();
  AddStandardSkills(written->scenario);
  // The first release stored no difficulties, and its soldiers were all as the presets say.
  (*written->scenario.mutable_difficulties())["regular"];
  for (const auto& [path, text] : stored.skill_scripts())
    written->skill_scripts[path] = {std::filesystem::path(path).filename(), text};
  if (stored.scenario().has_script())
    written->script = {stored.scenario().script(), stored.script()};
  if (const v1::Mode& mode = stored.scenario().mode(); HasMode(stored.scenario())) {
    written->mode_script = {mode.has_script() ? mode.script() : mode.kind() + ".lua",
                            stored.mode_script()};
  }
  for (const auto& [name, row] : stored.damage())
    written->damage[name] = {origin, {row.cells().begin(), row.cells().end()}};
  Faults faults;
  faults.SetOrigin("", origin);
  RETURN_IF_ERROR(ApplySettings(written->scenario, {}, faults).status());
  RETURN_IF_ERROR(CheckPresetNames(written->scenario, faults));
  ASSIGN_OR_RETURN(Definitions restored, Resolve(std::move(written), faults));
  return std::move(restored.rules);
}

}  // namespace enfilade
