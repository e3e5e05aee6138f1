#include "server/load/load.h"

#include <cstdlib>
#include <filesystem>
#include <utility>

#include "content/levels/built_in_levels.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/level/bake_cache.h"
#include "server/load/content_files.h"
#include "server/load/input.h"
#include "server/load/skirmish.h"

namespace enfilade {
namespace {

absl::StatusOr<ImportedMesh> BuiltInMesh(const v1::LevelSource& source) {
  std::optional<Mesh> mesh = BuiltInLevel(source.file());
  if (!mesh) {
    return absl::NotFoundError("there is no built-in level '" + source.file() + "'" +
                               Suggestion(source.file(), BuiltInLevelNames()));
  }
  if (source.up() != "y") return BadInput("%s: a built-in level always has Y up", source.file());
  ImportedMesh built{.triangles_read = static_cast<int64_t>(mesh->triangles.size())};
  for (Vec3& vertex : mesh->vertices) {
    vertex *= static_cast<float>(source.scale());
    built.bounds.Grow(vertex);
  }
  built.mesh = *std::move(mesh);
  return built;
}

absl::StatusOr<ImportedMesh> MeshOf(const v1::LevelSource& source, const LoadRequest& request) {
  if (!std::filesystem::path(source.file()).has_extension()) return BuiltInMesh(source);
  const UpAxis up = source.up() == "z" ? UpAxis::kZ : UpAxis::kY;
  return ImportMesh(ContentFiles(request.content_folder, request.on_read), source.file(),
                    {source.scale(), up});
}

absl::StatusOr<LoadedLevel> LevelOf(const Definitions& definitions, const LoadRequest& request,
                                    Executor& executor, Observer* observer) {
  const v1::LevelSource& source = definitions.scenario.level();
  ASSIGN_OR_RETURN(ImportedMesh imported, MeshOf(source, request));
  const BakeSettings settings{static_cast<float>(source.agent_radius()),
                              static_cast<float>(source.cell_size())};
  auto level = BakeCached(std::move(imported.mesh), settings, request.cache_dir, executor, observer,
                          definitions.rules.blocker_boxes);
  if (!level.ok()) return Within(source.file(), level.status());
  return LoadedLevel{*std::move(level), std::move(imported.warnings)};
}

// For a bare level, these have only the level.
absl::StatusOr<Definitions> FirstDefinitions(const LoadRequest& request) {
  ASSIGN_OR_RETURN(const InputKind kind, KindOfInput(request));
  if (kind == InputKind::kBareLevel) return ReadBareLevel(request);
  if (request.soldiers || request.island) {
    return BadInput(
        "--soldiers and --island are for a bare level, and %s is a scenario; try --set "
        "spawns.NAME.count=N",
        kind == InputKind::kScenarioText ? "this" : request.input);
  }
  return ReadScenario(request, kind);
}

void WarnOf(const LoadRequest& request, const std::vector<std::string>& warnings) {
  if (!request.warn) return;
  for (const std::string& warning : warnings) request.warn(warning);
}

}  // namespace

std::string DefaultCacheDir() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache != 0) return std::string(cache) + "/enfilade";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != 0 ? std::string(home) + "/.cache/enfilade" : "";
}

bool IsBareLevel(const LoadRequest& request) {
  const absl::StatusOr<InputKind> kind = KindOfInput(request);
  return kind.ok() && *kind == InputKind::kBareLevel;
}

absl::StatusOr<ImportedMesh> LoadMesh(const LoadRequest& request) {
  ASSIGN_OR_RETURN(const Definitions definitions, FirstDefinitions(request));
  return MeshOf(definitions.scenario.level(), request);
}

absl::StatusOr<LoadedLevel> LoadLevel(const LoadRequest& request, Executor& executor,
                                      Observer* observer) {
  ASSIGN_OR_RETURN(const Definitions definitions, FirstDefinitions(request));
  ASSIGN_OR_RETURN(LoadedLevel loaded, LevelOf(definitions, request, executor, observer));
  ASSIGN_OR_RETURN(loaded.links, BuildLinks(definitions.rules, *loaded.level));
  return loaded;
}

absl::StatusOr<std::shared_ptr<const Model>> LoadModel(const LoadRequest& request,
                                                       Executor& executor, Observer* observer) {
  ASSIGN_OR_RETURN(Definitions definitions, FirstDefinitions(request));
  ASSIGN_OR_RETURN(LoadedLevel loaded, LevelOf(definitions, request, executor, observer));
  WarnOf(request, loaded.import_warnings);
  WarnOf(request, loaded.level->warnings());

  if (IsBareLevel(request)) {
    const absl::StatusOr<std::string> skirmish =
        SkirmishYaml(*loaded.level, request.soldiers.value_or(kDefaultSkirmishSoldiers),
                     request.island.value_or(0));
    if (!skirmish.ok()) return Within(request.input, skirmish.status());
    ASSIGN_OR_RETURN(definitions, ReadBareLevel(request, *skirmish));
  }
  WarnOf(request, definitions.warnings);
  return BuildModel(std::move(definitions.rules), std::move(loaded.level));
}

}  // namespace enfilade
