// Reads a scenario and all that it includes, over the standard content.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/files.h"
#include "core/defs/rules.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {

struct Definitions {
  // Resolved: no `include` or `extends` is left, presets are filled in, every spawn has a name, and
  // paths are as `files` takes them. A spawn's `count` and overrides are set only if they were.
  v1::Scenario scenario;
  Rules rules;
  std::vector<std::string> warnings;
};

struct DefinitionSource {
  const Files* files = nullptr;
  std::string path;
  const Files* standard = nullptr;  // Holds standard/standard.yaml and standard/damage.csv.
  std::vector<std::string> sets;    // Each KEY.PATH=VALUE, applied in order.
};

// An error holds one or more lines of the form "FILE:LINE: PATH: CAUSE".
absl::StatusOr<Definitions> LoadDefinitions(const DefinitionSource& source);

// The same rules, with more settings. None may change what a running match is built on.
absl::StatusOr<Rules> PatchRules(const Rules& rules, std::span<const std::string> sets);

namespace v1 {
class StoredDefinitions;
}

// For recordings and saves. What comes back has the same hash.
v1::StoredDefinitions StoreDefinitions(const Rules& rules);
absl::StatusOr<Rules> RestoreDefinitions(const v1::StoredDefinitions& stored);

}  // namespace enfilade
