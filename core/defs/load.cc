#include "core/defs/load.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/compile.h"
#include "core/defs/damage_rules.h"
#include "core/defs/damage_table.h"
#include "core/defs/expectations.h"
#include "core/defs/extends.h"
#include "core/defs/live_changes.h"
#include "core/defs/message_reader.h"
#include "core/defs/presets.h"
#include "core/defs/rules_hash.h"
#include "core/defs/scenario_checks.h"
#include "core/defs/setting.h"
#include "core/defs/validate.h"
#include "enfilade/v1/options.pb.h"
#include "enfilade/v1/stored_definitions.pb.h"

namespace enfilade {

// The files and settings merged, and `extends` not yet resolved, so that a later setting spreads to
// all that extends what it changes.
struct WrittenDefinitions {
  v1::Scenario scenario;
  DamageTable damage;
  std::optional<ScriptSource> script;
};

namespace {

constexpr int kMaxIncludedFiles = 1000;

absl::StatusOr<std::string> ReadDefinitionText(const Files& files, const std::string& path) {
  ASSIGN_OR_RETURN(std::string bytes, files.Read(path, kMaxDefinitionFileBytes));
  return DecodeText(std::move(bytes));
}

// A scenario that was written on Windows has backslashes.
std::string PathWrittenIn(const std::string& file, const std::string& written) {
  return PathBeside(file, absl::StrReplaceAll(written, {{"\\", "/"}}));
}

// Before the keys are read, since a newer file has keys that would only bury this error.
absl::Status CheckFormatVersion(const DocumentNode& root, const std::string& file) {
  const double newest = RuleOf(*v1::Scenario::descriptor()->FindFieldByName("version")).max();
  const DocumentNode* written = root.Find("version");
  double version = 0;
  if (written == nullptr || !absl::SimpleAtod(written->text, &version) || !(version > newest)) {
    return absl::OkStatus();
  }
  return BadInput("%s:%d: version %s is from a newer release of Enfilade; this one reads up to %g",
                  file, written->line, written->text, newest);
}

// Merges files into one scenario, each over those that it includes.
class ScenarioFiles {
 public:
  ScenarioFiles(v1::Scenario& scenario, Faults& faults) : scenario_(scenario), faults_(faults) {}

  // `named_at` says where the file was asked for, if another file did.
  absl::Status Merge(const Files& files, const std::string& path, const std::string& named_at) {
    const absl::StatusOr<std::string> text = ReadDefinitionText(files, path);
    if (!text.ok()) return named_at.empty() ? text.status() : Within(named_at, text.status());
    ASSIGN_OR_RETURN(const DocumentNode root, ParseYaml(*text, path));
    RETURN_IF_ERROR(CheckFormatVersion(root, path));

    open_.push_back(PathBeside("", path));
    if (const DocumentNode* include = root.Find("include")) {
      RETURN_IF_ERROR(Include(files, path, *include));
    }
    open_.pop_back();

    faults_.SetOrigin("", path);
    PatchFromDocument(scenario_, "", root, {path}, faults_);
    scenario_.clear_include();
    AnchorPaths(root, path);
    return absl::OkStatus();
  }

 private:
  absl::Status Include(const Files& files, const std::string& from, const DocumentNode& node) {
    if (node.kind == DocumentNode::Kind::kList) {
      for (const DocumentNode::Child& child : node.children) {
        RETURN_IF_ERROR(Include(files, from, *child.value));
      }
    }
    if (node.kind != DocumentNode::Kind::kScalar) return absl::OkStatus();
    const std::string path = PathWrittenIn(from, node.text);
    const std::string named_at = absl::StrCat(from, ":", node.line, ": include");
    if (std::ranges::count(open_, path) > 0) {
      return BadInput("%s: these files include each other in a cycle: %s -> %s", named_at,
                      absl::StrJoin(open_, " -> "), path);
    }
    if (++included_ > kMaxIncludedFiles || open_.size() >= kMaxNesting) {
      return BadInput("%s: the limit is %d included files, %d deep", named_at, kMaxIncludedFiles,
                      kMaxNesting);
    }
    return Merge(files, path, named_at);
  }

  // Makes the paths that this file wrote relative to it.
  void AnchorPaths(const DocumentNode& root, const std::string& file) {
    if (root.Find("damage_table") != nullptr) {
      scenario_.set_damage_table(PathWrittenIn(file, scenario_.damage_table()));
    }
    if (root.Find("script") != nullptr)
      scenario_.set_script(PathWrittenIn(file, scenario_.script()));
    const DocumentNode* level = root.Find("level");
    if (level == nullptr) return;
    const bool names_file = level->kind == DocumentNode::Kind::kScalar || level->Find("file");
    if (names_file && std::filesystem::path(scenario_.level().file()).has_extension()) {
      scenario_.mutable_level()->set_file(PathWrittenIn(file, scenario_.level().file()));
    }
  }

  v1::Scenario& scenario_;
  Faults& faults_;
  std::vector<std::string> open_;
  int included_ = 0;
};

// Markup needs no other definition to name it: the AI or the script finds it.
bool IsUsedOnlyByName(const std::string& entry_path) {
  constexpr std::array kMarkup = {"triggers.",      "places.",  "flee_points.",
                                  "firing_points.", "turrets.", "lines."};
  return std::ranges::none_of(kMarkup,
                              [&](const char* section) { return entry_path.starts_with(section); });
}

// Checks value by value afterwards.
absl::Status ApplySettings(v1::Scenario& scenario, std::span<const std::string> sets,
                           Faults& faults) {
  std::vector<AddedEntry> added;
  for (const std::string& setting : sets) {
    ASSIGN_OR_RETURN(const std::vector<AddedEntry> more, ApplySetting(scenario, setting, faults));
    added.insert(added.end(), more.begin(), more.end());
  }

  const std::set<std::string> named = CheckValues(scenario, faults);
  for (const AddedEntry& entry : added) {
    if (!named.contains(entry.path) && IsUsedOnlyByName(entry.path))
      faults.AddLocated(entry.complaint);
  }
  CheckSkillNames(scenario, faults);
  return faults.status();
}

void FillScenarioPresets(v1::Scenario& scenario) {
  // A spawn's skill_params are overrides, which presets must not fill, so spawns step aside.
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
                                        const Faults& faults) {
  const absl::StatusOr<std::string> text = ReadDefinitionText(files, path);
  RETURN_IF_ERROR(Within(faults.OriginOf("script") + ": script", text.status()));
  return ScriptSource{std::filesystem::path(path).filename(), *text};
}

absl::StatusOr<Definitions> Resolve(std::shared_ptr<const WrittenDefinitions> written,
                                    Faults& faults) {
  Definitions loaded{.scenario = written->scenario};
  ResolveExtends(loaded.scenario, faults);
  RETURN_IF_ERROR(faults.status());

  FillScenarioPresets(loaded.scenario);
  CheckComplete(loaded.scenario, "", faults);
  RETURN_IF_ERROR(faults.status());
  CheckScenario(loaded.scenario, faults);
  RETURN_IF_ERROR(faults.status());

  loaded.rules = CompileRules(loaded.scenario, faults);
  loaded.warnings = AddDamageRules(loaded.rules, written->damage, faults);
  loaded.rules.mission.script = written->script;
  loaded.rules.expectations = CompileExpectations(loaded.scenario, loaded.rules, faults);
  RETURN_IF_ERROR(faults.status());
  loaded.rules.hash = HashRules(loaded.scenario, loaded.rules);
  loaded.rules.written = std::move(written);
  return loaded;
}

}  // namespace

absl::StatusOr<Definitions> LoadDefinitions(const DefinitionSource& source) {
  Faults faults;
  auto written = std::make_shared<WrittenDefinitions>();
  ScenarioFiles files(written->scenario, faults);
  RETURN_IF_ERROR(files.Merge(*source.standard, "standard/standard.yaml", ""));
  RETURN_IF_ERROR(files.Merge(*source.files, source.path, ""));
  RETURN_IF_ERROR(ApplySettings(written->scenario, source.sets, faults));

  ASSIGN_OR_RETURN(written->damage, ReadDamageTables(source, written->scenario, faults));
  if (written->scenario.has_script()) {
    ASSIGN_OR_RETURN(written->script,
                     ReadScript(*source.files, written->scenario.script(), faults));
  }
  return Resolve(std::move(written), faults);
}

absl::StatusOr<Rules> PatchRules(const Rules& rules, std::span<const std::string> sets) {
  Faults faults;
  faults.SetOrigin("", "the definitions");
  auto written = std::make_shared<WrittenDefinitions>(*rules.written);
  RETURN_IF_ERROR(ApplySettings(written->scenario, sets, faults));

  const v1::Scenario& before = rules.written->scenario;
  const v1::Scenario& after = written->scenario;
  if (before.level().SerializeAsString() != after.level().SerializeAsString() ||
      before.damage_table() != after.damage_table() || before.script() != after.script()) {
    return BadInput("the level, the damage table and the script cannot be changed in mid-match");
  }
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
  // Such files get passed around, and the author's folders are nobody's business.
  scenario.mutable_level()->set_file(std::filesystem::path(scenario.level().file()).filename());
  scenario.clear_damage_table();
  if (written.script) {
    scenario.set_script(written.script->file);
    stored.set_script(written.script->text);
  }
  for (const auto& [name, row] : written.damage)
    (*stored.mutable_damage())[name].mutable_cells()->insert(row.cells.begin(), row.cells.end());
  return stored;
}

absl::StatusOr<Rules> RestoreDefinitions(const v1::StoredDefinitions& stored) {
  const std::string origin = "the stored definitions";
  auto written = std::make_shared<WrittenDefinitions>();
  written->scenario = stored.scenario();
  if (stored.scenario().has_script())
    written->script = {stored.scenario().script(), stored.script()};
  for (const auto& [name, row] : stored.damage())
    written->damage[name] = {origin, {row.cells().begin(), row.cells().end()}};
  Faults faults;
  faults.SetOrigin("", origin);
  RETURN_IF_ERROR(ApplySettings(written->scenario, {}, faults));
  ASSIGN_OR_RETURN(Definitions restored, Resolve(std::move(written), faults));
  return std::move(restored.rules);
}

}  // namespace enfilade
