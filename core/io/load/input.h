// Tells the kinds of input apart, and reads the definitions of each.
#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/defs/load.h"
#include "core/io/load/load.h"
#include "core/io/stored/chunk_file.h"

namespace enfilade {

enum class InputKind : uint8_t { kScenarioFile, kScenarioText, kBuiltInScenario, kBareLevel };

// The request's settings, and then its level flags as settings.
std::vector<std::string> AllSets(const LoadRequest& request);

// Whether the input is a save or a recording.
std::optional<FileKind> StoredKindOf(const LoadRequest& request);

// A file on disk wins over a built-in name, and a built-in scenario over a built-in level.
absl::StatusOr<InputKind> KindOfInput(const LoadRequest& request);

absl::StatusOr<Definitions> ReadScenario(const LoadRequest& request, InputKind kind,
                                         const LevelConsultant& level);

// For a bare level: a scenario that has nothing but `level`, and then one with `more_yaml` too.
absl::StatusOr<Definitions> ReadBareLevel(const LoadRequest& request, const LevelConsultant& level);
absl::StatusOr<Definitions> ReadBareLevel(const LoadRequest& request, const std::string& more_yaml,
                                          const LevelConsultant& level);

}  // namespace enfilade
