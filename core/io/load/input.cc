#include "core/io/load/input.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>

#include "content/built_in.h"
#include "content/levels/built_in_levels.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/io/load/content_files.h"

namespace enfilade {
namespace {

constexpr const char* kSkirmishPath = "skirmish";
constexpr const char* kScenarioTextPath = "scenario_yaml";

// A scenario that is not on disk can still name files that are, through --set.
class FilesOverDisk final : public Files {
 public:
  FilesOverDisk(const Files& first, const LoadRequest& request)
      : first_(first), disk_(request.content_folder, request.on_read) {}

  absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const override {
    absl::StatusOr<std::string> bytes = first_.Read(path, max_bytes);
    return absl::IsNotFound(bytes.status()) ? disk_.Read(path, max_bytes) : std::move(bytes);
  }

 private:
  const Files& first_;
  ContentFiles disk_;
};

// Spots a 3D format that is not read, which would otherwise get a baffling error about YAML.
bool IsOtherModelFormat(const std::filesystem::path& path) {
  constexpr std::array kExtensions = {".fbx", ".blend", ".dae",  ".stl",  ".ply",   ".3ds",
                                      ".usd", ".usdz",  ".usdc", ".usda", ".map",   ".bsp",
                                      ".vmf", ".tscn",  ".scn",  ".umap", ".unity", ".mtl"};
  return std::ranges::count(kExtensions, absl::AsciiStrToLower(path.extension().string())) > 0;
}

absl::StatusOr<Definitions> ReadFrom(const Files& files, const std::string& path,
                                     const LoadRequest& request, const LevelConsultant& level) {
  return LoadDefinitions(
      {&files, path, &BuiltInFiles(), AllSets(request), level, request.mode, request.placed});
}

absl::StatusOr<Definitions> ReadGenerated(const LoadRequest& request, const std::string& more_yaml,
                                          const LevelConsultant& level) {
  MemoryFiles generated;
  generated.Add(kSkirmishPath, absl::StrFormat("level: \"%s\"\n%s",
                                               absl::Utf8SafeCHexEscape(request.input), more_yaml));
  const FilesOverDisk files(generated, request);
  return ReadFrom(files, kSkirmishPath, request, level);
}

}  // namespace

std::vector<std::string> AllSets(const LoadRequest& request) {
  std::vector<std::string> sets = request.sets;
  const auto add_number = [&](const char* field, std::optional<double> value) {
    if (value) sets.push_back(absl::StrFormat("level.%s=%.15g", field, *value));
  };
  add_number("scale", request.scale);
  add_number("agent_radius", request.agent_radius);
  add_number("cell_size", request.cell_size);
  if (request.up) sets.push_back("level.up=" + *request.up);
  if (request.flip_faces) sets.emplace_back("level.flip_faces=true");
  return sets;
}

std::optional<FileKind> StoredKindOf(const LoadRequest& request) {
  const absl::StatusOr<std::string> path =
      ContentFiles(request.content_folder).Locate(request.input);
  return request.scenario_yaml.empty() && path.ok() ? KindOfStoredFile(*path) : std::nullopt;
}

absl::StatusOr<InputKind> KindOfInput(const LoadRequest& request) {
  if (!request.scenario_yaml.empty()) return InputKind::kScenarioText;
  const std::string& input = request.input;
  if (const std::optional<FileKind> stored = StoredKindOf(request)) {
    return BadInput("%s is a %s", input,
                    stored == FileKind::kSave ? "save, which only `run` and `serve` take"
                                              : "recording; try `enfilade replay`");
  }
  if (IsLevelFile(input)) return InputKind::kBareLevel;
  const std::filesystem::path path(input);
  if (IsOtherModelFormat(path)) {
    return BadInput("%s: a level must be an .obj, .gltf or .glb file; export it as one", input);
  }
  std::error_code ignored;
  if (path.has_extension() || path.has_parent_path() ||
      std::filesystem::is_regular_file(request.content_folder.path / path, ignored)) {
    return InputKind::kScenarioFile;
  }

  std::vector<std::string> names = BuiltInScenarioNames();
  if (std::ranges::count(names, input) > 0) return InputKind::kBuiltInScenario;
  for (const std::string& level : BuiltInLevelNames()) {
    if (level == input) return InputKind::kBareLevel;
    if (std::ranges::count(names, level) == 0) names.push_back(level);
  }
  return absl::NotFoundError(input +
                             ": no such file, and no built-in scenario or level of that name" +
                             Suggestion(input, names));
}

absl::StatusOr<Definitions> ReadScenario(const LoadRequest& request, InputKind kind,
                                         const LevelConsultant& level) {
  if (kind == InputKind::kScenarioFile) {
    const ContentFiles files(request.content_folder, request.on_read);
    return ReadFrom(files, request.input, request, level);
  }
  if (kind == InputKind::kScenarioText) {
    MemoryFiles text;
    text.Add(kScenarioTextPath, request.scenario_yaml);
    const FilesOverDisk files(text, request);
    return ReadFrom(files, kScenarioTextPath, request, level);
  }
  const FilesOverDisk files(BuiltInFiles(), request);
  const std::string path = "scenarios/" + request.input + ".yaml";
  return ReadFrom(files, path, request, level);
}

absl::StatusOr<Definitions> ReadBareLevel(const LoadRequest& request,
                                          const LevelConsultant& level) {
  // The other settings may name spawns and factions that do not exist yet.
  LoadRequest level_only = request;
  level_only.mode.clear();
  std::erase_if(level_only.sets, [](const std::string& set) { return !IsLevelSetting(set); });
  return ReadGenerated(level_only, "", level);
}

absl::StatusOr<Definitions> ReadBareLevel(const LoadRequest& request, const std::string& more_yaml,
                                          const LevelConsultant& level) {
  return ReadGenerated(request, more_yaml, level);
}

}  // namespace enfilade
