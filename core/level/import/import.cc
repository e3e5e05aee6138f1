#include "core/level/import/import.h"

#include <filesystem>
#include <utility>

#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "core/level/import/gltf.h"
#include "core/level/import/mesh_sink.h"
#include "core/level/import/obj.h"

namespace enfilade {
namespace {

std::string LowerCaseExtension(std::string_view path) {
  return absl::AsciiStrToLower(std::filesystem::path(path).extension().string());
}

}  // namespace

bool IsLevelFile(std::string_view path) {
  const std::string extension = LowerCaseExtension(path);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

absl::StatusOr<ImportedMesh> ImportMesh(const Files& files, const std::string& path,
                                        const ImportOptions& options) {
  if (!(options.scale > 0) || !std::isfinite(options.scale)) {
    return BadInput("%s: the scale is %g; it must be above 0", path, options.scale);
  }
  if (!IsLevelFile(path)) return BadInput("%s: a level must be an .obj, .gltf or .glb file", path);
  ASSIGN_OR_RETURN(std::string bytes, files.Read(path, kLargestLevelFileBytes));
  if (bytes.starts_with("version https://git-lfs")) {
    return BadInput("%s: this is a Git LFS pointer and not the level; run 'git lfs pull'", path);
  }

  MeshSink sink(options);
  if (LowerCaseExtension(path) == ".obj") {
    RETURN_IF_ERROR(ReadObj(path, std::move(bytes), sink));
  } else {
    RETURN_IF_ERROR(Within(path, ReadGltf(files, path, bytes, sink)));
  }
  absl::StatusOr<ImportedMesh> imported = std::move(sink).Finish();
  RETURN_IF_ERROR(Within(path, imported.status()));
  return imported;
}

}  // namespace enfilade
