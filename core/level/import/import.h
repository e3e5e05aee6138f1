// Reads a level's geometry from OBJ, glTF or GLB.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/files.h"
#include "core/level/mesh.h"

namespace enfilade {

enum class UpAxis : uint8_t { kY, kZ };

struct ImportOptions {
  double scale = 1;  // Metres to one of the file's units.
  UpAxis up = UpAxis::kY;
};

struct ImportedMesh {
  Mesh mesh;
  int64_t triangles_read = 0;  // A polygon of n corners counts as n - 2.
  Box bounds;
  std::vector<std::string> warnings;
};

// By the extension alone, in any letter case.
bool IsLevelFile(std::string_view path);

// An error names the file. Whether the geometry makes a level is for the bake to say.
absl::StatusOr<ImportedMesh> ImportMesh(const Files& files, const std::string& path,
                                        const ImportOptions& options);

}  // namespace enfilade
