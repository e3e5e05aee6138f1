// One change from the command line: KEY.PATH=VALUE.
#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"

namespace enfilade {

// An entry that a setting named and the files did not have. It may be new, or a typing mistake.
struct AddedEntry {
  std::string path;
  std::string complaint;  // The error to give if nothing turns out to use it.
};

// Patches `root`. The path names fields, map keys, and list items by index or by `name`. The value
// is YAML.
absl::StatusOr<std::vector<AddedEntry>> ApplySetting(Message& root, const std::string& setting,
                                                     Faults& faults);

}  // namespace enfilade
