#include "server/store/save_file.h"

#include <filesystem>

#include "core/base/output_file.h"
#include "core/base/status.h"
#include "core/defs/load.h"
#include "core/level/bake.h"

namespace enfilade {
namespace {

absl::StatusOr<Save> RestoreSave(const v1::StoredMatch& match, const v1::StoredLevel& level,
                                 const v1::Keyframe& keyframe, Executor& executor) {
  if (match.simulation_version() > kSimulationVersion) {
    return BadInput("simulation version %d is from a newer release of Enfilade; this one has %d",
                    match.simulation_version(), kSimulationVersion);
  }
  Save save{.provenance = {match.input(), match.skirmish()}};
  ASSIGN_OR_RETURN(Rules rules, RestoreDefinitions(match.definitions()));
  ASSIGN_OR_RETURN(std::shared_ptr<const Level> baked, RestoreLevel(level, rules, executor));
  ASSIGN_OR_RETURN(save.moment.model, BuildModel(std::move(rules), std::move(baked)));
  ASSIGN_OR_RETURN(save.moment.state, LoadState(keyframe.state()));
  if (match.simulation_version() == kSimulationVersion && CanReadBake(level.bake_version()) &&
      FitsItsModel(save.moment))
    return save;
  RETURN_IF_ERROR(Replant(save.moment));
  save.warnings.emplace_back(
      "the save is from another release, so its soldiers plan their routes and positions again");
  return save;
}

}  // namespace

absl::Status CheckMayOverwrite(const std::string& path, FileKind kind) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) ||
      std::filesystem::is_empty(path, ignored) || KindOfStoredFile(path) == kind)
    return absl::OkStatus();
  return BadInput("%s is not a %s, and will not be overwritten",
                  std::filesystem::path(path).filename().string(),
                  kind == FileKind::kSave ? "save" : "recording");
}

absl::Status WriteSave(const std::string& path, const Moment& moment,
                       const Provenance& provenance) {
  RETURN_IF_ERROR(CheckMayOverwrite(path, FileKind::kSave));
  ASSIGN_OR_RETURN(const std::unique_ptr<OutputFile> file, OutputFile::Open(path));
  v1::Keyframe keyframe;
  keyframe.set_state(SaveState(moment.state));
  file->Write(EncodeSignature(FileKind::kSave));
  file->Write(
      EncodeChunk({ChunkKind::kMatch}, StoreMatch(*moment.model, provenance).SerializeAsString()));
  file->Write(
      EncodeChunk({ChunkKind::kLevel}, StoreLevel(*moment.model->level).SerializeAsString()));
  file->Write(EncodeChunk({ChunkKind::kKeyframe, 0, static_cast<uint32_t>(moment.state.tick)},
                          keyframe.SerializeAsString()));
  file->Write(EncodeChunk({ChunkKind::kEnd}, ""));
  return file->Commit();
}

absl::StatusOr<Save> ReadSave(const std::string& path, const std::string& name,
                              Executor& executor) {
  ASSIGN_OR_RETURN(const auto file, ChunkFile::Open(path, name, FileKind::kSave));
  RETURN_IF_ERROR(Within(name, file->damage()));
  v1::StoredMatch match;
  v1::StoredLevel level;
  v1::Keyframe keyframe;
  RETURN_IF_ERROR(file->ReadFirst(ChunkKind::kMatch, match));
  RETURN_IF_ERROR(file->ReadFirst(ChunkKind::kLevel, level));
  RETURN_IF_ERROR(file->ReadFirst(ChunkKind::kKeyframe, keyframe));
  absl::StatusOr<Save> save = RestoreSave(match, level, keyframe, executor);
  RETURN_IF_ERROR(Within(name, save.status()));
  return save;
}

}  // namespace enfilade
