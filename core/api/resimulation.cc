#include "core/api/resimulation.h"

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/defs/load.h"
#include "core/io/stored/stored_model.h"

namespace enfilade {

absl::StatusOr<std::unique_ptr<Resimulation>> Resimulation::Of(
    std::shared_ptr<const Recording> recording) {
  const ChunkFile& file = recording->file();
  if (const std::string& why = recording->timeline().cannot_resimulate(); !why.empty())
    return absl::FailedPreconditionError(file.name() + ": " + why);
  auto made = std::make_unique<Resimulation>();
  made->recording_ = std::move(recording);
  v1::StoredLevel level;
  RETURN_IF_ERROR(file.ReadFirst(ChunkKind::kLevel, level));
  ASSIGN_OR_RETURN(made->level_, DeserializeLevel(level.baked()));
  ASSIGN_OR_RETURN(made->models_[0], made->ModelOf(made->recording_->match().definitions()));
  RETURN_IF_ERROR(made->LearnRetunings());
  return made;
}

absl::StatusOr<std::shared_ptr<const Model>> Resimulation::ModelOf(
    const v1::StoredDefinitions& definitions) const {
  ASSIGN_OR_RETURN(Rules rules, RestoreDefinitions(definitions));
  return BuildModel(std::move(rules), level_);
}

absl::Status Resimulation::LearnRetunings() {
  const ChunkFile& file = recording_->file();
  for (size_t chunk = 0; chunk < file.chunks().size(); ++chunk) {
    if (file.chunks()[chunk].label.kind != ChunkKind::kDefinitions) continue;
    v1::StoredDefinitions definitions;
    RETURN_IF_ERROR(file.Read(file.chunks()[chunk], definitions));
    ASSIGN_OR_RETURN(models_[chunk], ModelOf(definitions));
  }
  return absl::OkStatus();
}

absl::Status Resimulation::StartFrom(size_t keyframe_chunk) {
  const ChunkFile& file = recording_->file();
  v1::Keyframe keyframe;
  RETURN_IF_ERROR(file.Read(file.chunks()[keyframe_chunk], keyframe));
  Checkpoint moment{std::prev(models_.upper_bound(keyframe_chunk))->second};
  ASSIGN_OR_RETURN(moment.state, LoadState(keyframe.state()));
  if (!FitsItsModel(moment))
    return BadInput("%s: a keyframe does not fit its definitions", file.name());
  simulation_.emplace(std::move(moment.model), std::move(moment.state));
  keyframe_chunk_ = keyframe_chunk;
  return absl::OkStatus();
}

// Returns whether each tick gave its recorded hash. Stops after the first that does not.
absl::StatusOr<bool> Resimulation::RunTicks(size_t chunk, uint32_t last_tick, Executor& executor) {
  const ChunkFile& file = recording_->file();
  v1::RecordedTicks ticks;
  RETURN_IF_ERROR(file.Read(file.chunks()[chunk], ticks));
  const State& state = simulation_->state();
  for (const v1::RecordedTick& tick : ticks.ticks()) {
    if (tick.snapshot().tick() <= state.tick || tick.snapshot().tick() > last_tick) continue;
    simulation_->Step(std::vector(tick.commands().begin(), tick.commands().end()), executor);
    ++ticks_run_;
    if (HashTick(state) != tick.hash()) return false;
  }
  return true;
}

absl::StatusOr<Checkpoint> Resimulation::At(const v1::Moment& moment, Executor& executor) {
  RETURN_IF_ERROR(recording_->CheckHolds(moment));
  const size_t keyframe = recording_->LastChunk(ChunkKind::kKeyframe, moment);
  if (!simulation_ || keyframe != keyframe_chunk_ || simulation_->state().tick > moment.tick())
    RETURN_IF_ERROR(StartFrom(keyframe));

  const State& state = simulation_->state();
  const size_t first =
      recording_->LastChunk(ChunkKind::kTicks, TickOfRound(moment.round(), state.tick));
  const size_t last = recording_->LastChunk(ChunkKind::kTicks, moment);
  for (size_t chunk = std::max(first, keyframe); chunk <= last; ++chunk) {
    if (recording_->file().chunks()[chunk].label.kind != ChunkKind::kTicks) continue;
    ASSIGN_OR_RETURN(const bool same, RunTicks(chunk, moment.tick(), executor));
    if (same) continue;
    const Tick tick = state.tick;
    simulation_.reset();
    return absl::DataLossError(absl::StrFormat("%s: tick %d does not give its recorded hash",
                                               recording_->file().name(), tick));
  }
  return simulation_->Copy();
}

// Acts on the keyframe's cause: a new round, a loaded state or new definitions. Returns how the
// simulation then differs from the keyframe's state, or "".
absl::StatusOr<std::string> Resimulation::CheckKeyframe(size_t chunk) {
  const ChunkFile& file = recording_->file();
  v1::Keyframe keyframe;
  RETURN_IF_ERROR(file.Read(file.chunks()[chunk], keyframe));
  ASSIGN_OR_RETURN(const State recorded, LoadState(keyframe.state()));
  const std::shared_ptr<const Model>& model = std::prev(models_.upper_bound(chunk))->second;
  if (keyframe.cause() == v1::Keyframe::CAUSE_NEW_ROUND) {
    simulation_.emplace(model, recorded.seed);
  } else if (keyframe.cause() == v1::Keyframe::CAUSE_LOADED || !simulation_) {
    RETURN_IF_ERROR(StartFrom(chunk));
  } else if (keyframe.cause() == v1::Keyframe::CAUSE_RETUNED) {
    simulation_->Retune(model);
  }
  return DiffStates(simulation_->state(), recorded).value_or("");
}

absl::StatusOr<v1::Verification> Resimulation::Verify(Executor& executor, Observer* observer) {
  const std::vector<ChunkFile::Chunk>& chunks = recording_->file().chunks();
  simulation_.reset();
  ticks_run_ = 0;
  v1::Verification result;
  for (size_t chunk = 0; chunk < chunks.size() && result.difference().empty(); ++chunk) {
    const ChunkLabel& label = chunks[chunk].label;
    if (label.kind == ChunkKind::kKeyframe) {
      ASSIGN_OR_RETURN(*result.mutable_difference(), CheckKeyframe(chunk));
    } else if (label.kind == ChunkKind::kTicks && simulation_) {
      ASSIGN_OR_RETURN(const bool same, RunTicks(chunk, UINT32_MAX, executor));
      if (!same)
        result.set_difference(
            absl::StrFormat("tick %d: the hash differs", simulation_->state().tick));
      if (!same) --ticks_run_;
    }
    if (!result.difference().empty())
      *result.mutable_first_difference() = TickOfRound(label.round, simulation_->state().tick);
    if (observer != nullptr)
      observer->OnProgress(static_cast<int>(chunk) + 1, static_cast<int>(chunks.size()));
  }
  if (!simulation_) return BadInput("%s: it has no keyframe", recording_->file().name());
  result.set_ticks(ticks_run_);
  result.set_hash(HashText(HashState(simulation_->state())));
  simulation_.reset();
  return result;
}

}  // namespace enfilade
