// Reads a level's geometry and markup from OBJ, glTF and GLB files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/system/files.h"
#include "core/defs/read/markup_node.h"
#include "core/level/geometry/mesh.h"

namespace enfilade {

enum class UpAxis : uint8_t { kY, kZ };

// LevelSource, in definitions.proto, says what each field means.
struct ImportOptions {
  double scale = 1;
  UpAxis up = UpAxis::kY;
  bool flip_faces = false;
  std::optional<glm::dvec3> origin;
  std::vector<std::string> ignore;
  std::vector<std::string> block_movement_only;
  std::vector<std::string> block_sight_only;
};

struct LevelFile {
  std::string path;
  bool is_walkable = false;  // The file is a hand-made navmesh.
};

struct ImportedMesh {
  Mesh mesh;
  int64_t triangles_read = 0;  // A polygon of n corners counts as n - 2. Ignored ones count.
  Box bounds;                  // From the mesh's origin.
  std::vector<MarkupNode> nodes;
  std::vector<std::string> warnings;
  std::vector<std::string> notes;  // Which engine conventions were followed. None is a fault.
};

// Judges by the extension alone, in any letter case.
bool IsLevelFile(std::string_view path);

// An error names the file. Whether the geometry makes a level is for the bake to say.
absl::StatusOr<ImportedMesh> ImportLevel(const Files& files, std::span<const LevelFile> parts,
                                         const ImportOptions& options);

}  // namespace enfilade
