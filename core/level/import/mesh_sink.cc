#include "core/level/import/mesh_sink.h"

#include "core/base/status.h"

namespace enfilade {

absl::Status MeshSink::CheckCounts(int64_t triangles, int64_t vertices) {
  if (triangles > kMaxTriangles) {
    return BadInput("it has more than %d triangles, which is the limit", kMaxTriangles);
  }
  if (vertices > 3 * kMaxTriangles) {
    return BadInput("it has more than %d vertices, which is the limit", 3 * kMaxTriangles);
  }
  return absl::OkStatus();
}

absl::Status MeshSink::AddVertex(glm::dvec3 position) {
  RETURN_IF_ERROR(CheckCounts(0, static_cast<int64_t>(vertices().size()) + 1));
  // A quarter turn about X, which keeps the axes right-handed.
  const glm::dvec3 upright =
      options_.up == UpAxis::kZ ? glm::dvec3(position.x, position.z, 0 - position.y) : position;
  const glm::dvec3 scaled = upright * options_.scale;
  if (!(glm::dot(scaled, scaled) < 1e60)) {
    return BadInput("the vertex (%g, %g, %g) is NaN, infinite or too large", position.x, position.y,
                    position.z);
  }
  imported_.mesh.vertices.emplace_back(scaled);
  return absl::OkStatus();
}

absl::Status MeshSink::AddTriangle(const std::array<uint32_t, 3>& corners) {
  RETURN_IF_ERROR(CheckCounts(++imported_.triangles_read, 0));
  imported_.mesh.triangles.push_back(corners);
  return absl::OkStatus();
}

absl::StatusOr<ImportedMesh> MeshSink::Finish() && {
  if (imported_.mesh.triangles.empty()) {
    return BadInput("it has no triangles (points and lines do not count)");
  }
  imported_.bounds = BoundsOf(imported_.mesh);
  return std::move(imported_);
}

}  // namespace enfilade
