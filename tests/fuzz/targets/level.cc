#include <string>
#include <utility>

#include "core/level/bake/bake.h"
#include "core/level/import/import.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/targets/small_match.h"

namespace enfilade {

bool FuzzLevel(std::string_view bytes) {
  const bool is_gltf = bytes.starts_with("glTF") || bytes.starts_with('{');
  const std::string path = is_gltf ? "fuzzed.glb" : "fuzzed.obj";
  const ImportOptions options{
      .ignore = {"sky*"}, .block_movement_only = {"clip"}, .block_sight_only = {"bush"}};
  MemoryFiles files;
  files.Add(path, std::string(bytes));
  const LevelFile only{path};
  absl::StatusOr<ImportedMesh> imported = ImportLevel(files, {&only, 1}, options);
  if (!imported.ok()) return false;

  const auto findings = [&](const v1::LevelSource& /*source*/) {
    return LevelFindings{imported->mesh.origin, imported->nodes};
  };
  if (!imported->nodes.empty() && !LoadOverLeastContent("level: a.glb", findings).ok())
    return false;

  // A large level only takes longer, unless it is large enough to be refused.
  const float extent = Length(imported->bounds.size());
  if (imported->mesh.triangles.size() > 500 || (extent > 20 && extent < 6000)) return true;
  SerialExecutor executor;
  return BakeLevel(std::move(imported->mesh), {}, executor, nullptr).ok();
}

}  // namespace enfilade
