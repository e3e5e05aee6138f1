// Collects what a reader finds, in the level's units and axes, and enforces the limits.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/level/import/import.h"

namespace enfilade {

// Enough for the most triangles that a level may have, as text.
inline constexpr size_t kLargestLevelFileBytes = size_t{2} << 30;

class MeshSink {
 public:
  explicit MeshSink(const ImportOptions& options) : options_(options) {}

  // An error if a level cannot have this many.
  static absl::Status CheckCounts(int64_t triangles, int64_t vertices);

  absl::Status AddVertex(glm::dvec3 position);
  // The corners are indices of vertices that have been added.
  absl::Status AddTriangle(const std::array<uint32_t, 3>& corners);
  void Warn(std::string warning) { imported_.warnings.push_back(std::move(warning)); }

  const std::vector<Vec3>& vertices() const { return imported_.mesh.vertices; }

  absl::StatusOr<ImportedMesh> Finish() &&;

 private:
  ImportOptions options_;
  ImportedMesh imported_;
};

}  // namespace enfilade
