// Levels for tests.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/level/geometry/mesh.h"
#include "core/level/import/import.h"
#include "core/level/level.h"

namespace enfilade {

// Bakes with the default settings, through a cache in the build folder that all test processes
// share. Aborts with the message if the bake fails.
std::shared_ptr<const Level> BakeForTest(Mesh mesh,
                                         const std::vector<UprightBox>& blocker_boxes = {});

// 8, or ENFILADE_TEST_SEEDS if that is set.
uint32_t TestSeeds();

// The path of a file under ENFILADE_TEST_DATA, or nothing when that is unset.
std::optional<std::string> TestDataPath(std::string_view relative);

// A level of one file.
inline absl::StatusOr<ImportedMesh> ImportMesh(const Files& files, const std::string& path,
                                               const ImportOptions& options) {
  const LevelFile only{path};
  return ImportLevel(files, {&only, 1}, options);
}

}  // namespace enfilade
