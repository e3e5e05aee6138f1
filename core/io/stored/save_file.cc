#include "core/io/stored/save_file.h"

#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "core/defs/load.h"
#include "core/level/bake/bake.h"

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
  ASSIGN_OR_RETURN(save.checkpoint.model, BuildModel(std::move(rules), std::move(baked)));
  ASSIGN_OR_RETURN(save.checkpoint.state, LoadState(keyframe.state()));
  if (match.simulation_version() == kSimulationVersion && CanReadBake(level.bake_version()) &&
      FitsItsModel(save.checkpoint))
    return save;
  RETURN_IF_ERROR(MigrateState(keyframe.state(), save.checkpoint));
  save.warnings.emplace_back(
      "the save is from another release, so its soldiers plan their routes and positions again");
  return save;
}

}  // namespace

absl::StatusOr<std::string> WriteSave(const std::string& path, IfTaken if_taken,
                                      const Checkpoint& checkpoint, const Provenance& provenance) {
  ASSIGN_OR_RETURN(const auto claim, FileClaim::Take(path, FileKind::kSave, if_taken));
  ASSIGN_OR_RETURN(const std::unique_ptr<OutputFile> file, OutputFile::Open(claim->path()));
  v1::Keyframe keyframe;
  keyframe.set_state(SaveState(checkpoint.state));
  file->Write(EncodeSignature(FileKind::kSave));
  file->Write(EncodeChunk({ChunkKind::kMatch},
                          StoreMatch(*checkpoint.model, provenance).SerializeAsString()));
  file->Write(
      EncodeChunk({ChunkKind::kLevel}, StoreLevel(*checkpoint.model->level).SerializeAsString()));
  file->Write(EncodeChunk({ChunkKind::kKeyframe, 0, static_cast<uint32_t>(checkpoint.state.tick)},
                          keyframe.SerializeAsString()));
  file->Write(EncodeChunk({ChunkKind::kEnd}, ""));
  RETURN_IF_ERROR(file->Commit());
  return claim->path();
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
