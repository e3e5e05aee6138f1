#include "core/io/load/start.h"

#include "core/base/status.h"
#include "core/io/load/content_files.h"
#include "core/io/load/input.h"
#include "core/io/stored/save_file.h"

namespace enfilade {
namespace {

absl::StatusOr<Start> LoadSave(const LoadRequest& request, Executor& executor) {
  ASSIGN_OR_RETURN(const std::string path,
                   ContentFiles(request.content_folder).Locate(request.input));
  ASSIGN_OR_RETURN(Save save, ReadSave(path, request.input, executor));
  RETURN_IF_ERROR(PatchCheckpoint(request.sets, save.checkpoint));
  for (const std::string& warning : save.warnings) {
    if (request.warn) request.warn(request.input + ": " + warning);
  }
  return Start{save.checkpoint.model, save.provenance, std::move(save.checkpoint.state)};
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Recording>> LoadRecording(const LoadRequest& request) {
  ASSIGN_OR_RETURN(const std::string path,
                   ContentFiles(request.content_folder).Locate(request.input));
  ASSIGN_OR_RETURN(std::shared_ptr<const Recording> recording,
                   Recording::Open(path, request.input));
  const v1::Timeline& timeline = recording->timeline();
  if (!timeline.damage().empty() && request.warn) {
    const v1::RecordedRound& last = *timeline.rounds().rbegin();
    request.warn(absl::StrFormat("%s: %s; it is whole up to tick %d of round %d", request.input,
                                 timeline.damage(), last.last_tick(), last.round()));
  }
  return recording;
}

absl::StatusOr<Start> LoadStart(const LoadRequest& request, Executor& executor,
                                Observer* observer) {
  const std::optional<FileKind> stored = StoredKindOf(request);
  if (!stored) {
    ASSIGN_OR_RETURN(std::shared_ptr<const Model> model, LoadModel(request, executor, observer));
    return Start{std::move(model), {request.input, IsBareLevel(request)}};
  }
  if (request.scale || request.up || request.agent_radius || request.cell_size ||
      request.flip_faces || request.soldiers || request.island || !request.mode.empty())
    return BadInput("%s has its own level, mode and soldiers, which cannot be changed",
                    request.input);
  if (stored == FileKind::kSave) return LoadSave(request, executor);
  if (!request.sets.empty())
    return BadInput("%s is a recording, which takes no settings; save a tick of it, and set that",
                    request.input);
  Start start;
  ASSIGN_OR_RETURN(start.recording, LoadRecording(request));
  return start;
}

}  // namespace enfilade
