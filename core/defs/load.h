// Reads a scenario and all that it includes, over the standard content.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/system/files.h"
#include "core/defs/read/markup_node.h"
#include "core/defs/rules/rules.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {

struct Definitions {
  // Resolved: no `include` or `extends` is left, presets are filled in, every spawn has a name, and
  // paths are as `files` takes them. A spawn's `count` and overrides are set only if they were.
  // Its points are in the level's own coordinates, and those of `rules` count from `level.origin`.
  v1::Scenario scenario;
  Rules rules;
  std::vector<std::string> warnings;
  std::vector<std::string> unused;           // A complaint for each entry that nothing names.
  bool sets_agent_radius = false;            // If false, `scenario` has the preset radius.
  std::set<std::string> written_objectives;  // Including those that are for other modes.
};

// What a level's files add to the scenario.
struct LevelFindings {
  glm::dvec3 origin{0};
  std::span<const MarkupNode> nodes;
};

// Reads a level for the loader. The source that it gets is valid, and has its presets filled in.
using LevelConsultant = std::function<absl::StatusOr<LevelFindings>(const v1::LevelSource&)>;

struct DefinitionSource {
  const Files* files = nullptr;
  std::string path;
  const Files* standard = nullptr;  // Holds standard/standard.yaml and standard/damage.csv.
  std::vector<std::string> sets;    // Each KEY.PATH=VALUE, applied in order.
  LevelConsultant read_level;       // May be empty.
  std::string mode;                 // As `--mode` gives it, or empty.
  std::vector<std::string> placed;  // YAML that is merged over the files, and beneath the settings.
};

// Whether a KEY.PATH=VALUE changes `level`.
bool IsLevelSetting(const std::string& setting);

// An error holds one or more lines of the form "FILE:LINE: PATH: CAUSE".
absl::StatusOr<Definitions> LoadDefinitions(const DefinitionSource& source);

// `rules` with more settings applied. No setting may change what a running match is built on.
absl::StatusOr<Rules> PatchRules(const Rules& rules, std::span<const std::string> sets);

namespace v1 {
class StoredDefinitions;
}

// For recordings and saves. Rules that are restored from the result have the same hash.
v1::StoredDefinitions StoreDefinitions(const Rules& rules);
absl::StatusOr<Rules> RestoreDefinitions(const v1::StoredDefinitions& stored);

}  // namespace enfilade
