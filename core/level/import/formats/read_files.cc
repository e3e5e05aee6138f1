#include <algorithm>
#include <filesystem>
#include <utility>

#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "core/level/import/formats/gltf.h"
#include "core/level/import/formats/obj.h"
#include "core/level/import/import.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {
namespace {

// Within this, a float tells half millimetres apart.
constexpr double kNearOriginMeters = 8000;
constexpr double kFarthestOriginMeters = 1e7;

std::string LowerCaseExtension(std::string_view path) {
  return absl::AsciiStrToLower(std::filesystem::path(path).extension().string());
}

absl::Status ReadLevelFile(const Files& files, const LevelFile& part, MeshSink& sink) {
  const std::string& path = part.path;
  if (!IsLevelFile(path)) {
    return BadInput("%s: a level must be an .obj, .gltf or .glb file; export it as one", path);
  }
  constexpr std::string_view kLfsPointer = "version https://git-lfs";
  ASSIGN_OR_RETURN(const std::string start, files.ReadPart(path, 0, kLfsPointer.size()));
  if (start == kLfsPointer) {
    return BadInput("%s: this is a Git LFS pointer and not the level; run 'git lfs pull'", path);
  }

  const int64_t triangles_before = sink.imported().triangles_read;
  const size_t nodes_before = sink.imported().nodes.size();
  sink.BeginFile(part);
  if (LowerCaseExtension(path) == ".obj") {
    RETURN_IF_ERROR(ReadObj(files, path, sink));
  } else {
    RETURN_IF_ERROR(Within(path, ReadGltf(files, path, sink)));
  }
  const bool has_markup = sink.imported().nodes.size() > nodes_before && !part.is_walkable;
  if (sink.imported().triangles_read > triangles_before || has_markup) return absl::OkStatus();
  return BadInput("%s: it has no triangles (points and lines do not count)", path);
}

absl::StatusOr<ImportedMesh> ReadLevelFiles(const Files& files, std::span<const LevelFile> parts,
                                            const ImportOptions& options) {
  MeshSink sink(options);
  for (const LevelFile& part : parts) RETURN_IF_ERROR(ReadLevelFile(files, part, sink));
  absl::StatusOr<ImportedMesh> imported = std::move(sink).Finish();
  RETURN_IF_ERROR(Within(parts.front().path, imported.status()));
  return imported;
}

// Takes the median, which a stray triangle cannot move.
glm::dvec3 MiddleOf(const Mesh& mesh) {
  constexpr size_t kMostSamples = 1000;
  const size_t stride = 1 + mesh.triangles.size() / kMostSamples;
  glm::dvec3 middle;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> values;
    for (size_t i = 0; i < mesh.triangles.size(); i += stride)
      values.push_back(BoundsOf(TriangleAt(mesh, i)).center()[axis]);
    std::ranges::sort(values);
    middle[axis] = values[values.size() / 2];
  }
  return middle;
}

}  // namespace

bool IsLevelFile(std::string_view path) {
  const std::string extension = LowerCaseExtension(path);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

absl::StatusOr<ImportedMesh> ImportLevel(const Files& files, std::span<const LevelFile> parts,
                                         const ImportOptions& options) {
  if (parts.empty()) return BadInput("the level has no file");
  const std::string& path = parts.front().path;
  if (!(options.scale > 0) || !std::isfinite(options.scale)) {
    return BadInput("%s: the scale is %g; it must be above 0", path, options.scale);
  }
  ASSIGN_OR_RETURN(ImportedMesh imported, ReadLevelFiles(files, parts, options));
  const glm::dvec3 middle = MiddleOf(imported.mesh);
  const double offset = std::max({std::abs(middle.x), std::abs(middle.y), std::abs(middle.z)});
  if (options.origin || offset <= kNearOriginMeters || offset > kFarthestOriginMeters)
    return imported;

  // The floats have lost digits, so the files are read again.
  imported = {};
  ImportOptions recentered = options;
  recentered.origin = glm::round(middle / 1000.0) * 1000.0 + 0.0;
  return ReadLevelFiles(files, parts, recentered);
}

}  // namespace enfilade
