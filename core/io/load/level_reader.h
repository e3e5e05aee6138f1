// Reads the level that a scenario names, once, for the scenario's loader and then for the bake.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/defs/load.h"
#include "core/io/load/load.h"
#include "core/level/import/import.h"

namespace enfilade {

// Which of a level's markup a scenario gets.
enum class MarkupUse : uint8_t {
  kAll,
  kNoSpawns,
  kNoSides,  // Neither spawns nor objectives, which name factions.
  kNone
};

class LevelReader {
 public:
  explicit LevelReader(const LoadRequest& request) : request_(request) {}

  // The callback for a DefinitionSource. Every call of it must describe the same level.
  LevelConsultant Consultant(MarkupUse use);

  // Valid once a scenario has called the consultant.
  ImportedMesh& imported() { return imported_.value(); }
  bool Marks(const std::string& kind) const;

 private:
  absl::StatusOr<LevelFindings> Consult(const v1::LevelSource& source, MarkupUse use);

  const LoadRequest& request_;
  std::optional<ImportedMesh> imported_;
  std::vector<MarkupNode> offered_;
};

// For messages: the name of the level's first file.
std::string NameOfLevel(const v1::LevelSource& source);

}  // namespace enfilade
