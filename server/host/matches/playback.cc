#include "server/host/matches/playback.h"

#include <stdexcept>

#include "core/base/status.h"
#include "core/io/stored/stored_model.h"

namespace enfilade {

absl::StatusOr<std::shared_ptr<MatchSource>> Playback::Open(
    const std::string& id, std::shared_ptr<const Recording> recording) {
  v1::MatchInfo info = recording->match().info();
  info.set_id(id);
  auto playback = std::make_shared<Playback>(std::move(info), std::move(recording));
  RETURN_IF_ERROR(playback->StartRound(std::nullopt, Clock::now()));
  return playback;
}

bool Playback::RoundIsOver() const {
  return shown_.tick() == timeline().rounds(static_cast<int>(shown_.round()) - 1).last_tick();
}

void Playback::Advance(Executor& /*executor*/, Instant now) {
  constexpr uint32_t kSecondsBetweenRounds = 2;
  absl::Status status;
  if (!RoundIsOver()) {
    status = Publish(TickOfRound(shown_.round(), shown_.tick() + 1), true, now);
  } else if (shown_.round() < timeline().rounds().size() &&
             ++waited_ticks_ > kSecondsBetweenRounds * info().tick_rate()) {
    status = StartRound(std::nullopt, now);
  }
  // The file has changed since it was opened. The driver ends this match, and tells its clients.
  if (!status.ok()) throw std::runtime_error(MessageOf(status));
}

absl::Status Playback::StartRound(std::optional<uint32_t> seed, Instant now) {
  if (seed) return Live("a new seed").status();
  const v1::RecordedRound& next =
      timeline().rounds(static_cast<int>(shown_.round()) % timeline().rounds_size());
  return Seek(TickOfRound(next.round(), next.first_tick()), now);
}

absl::Status Playback::Seek(v1::Moment to, Instant now) {
  if (to.round() == 0) to.set_round(shown_.round());
  RETURN_IF_ERROR(recording_->CheckHolds(to));
  ++jumps_;
  waited_ticks_ = 0;
  return Publish(to, false, now);
}

absl::Status Playback::Publish(const v1::Moment& moment, bool with_events, Instant now) {
  const ChunkFile& file = recording_->file();
  const auto place = [&] {
    return static_cast<size_t>(moment.tick() - frames_.front().frame.tick);
  };
  if (frames_.empty() || frames_.front().frame.round != moment.round() ||
      place() >= frames_.size()) {
    v1::RecordedTicks ticks;
    RETURN_IF_ERROR(
        file.Read(file.chunks()[recording_->LastChunk(ChunkKind::kTicks, moment)], ticks));
    absl::StatusOr<std::vector<RecordedFrame>> decoded = DecodeFrames(info(), ticks);
    RETURN_IF_ERROR(Within(file.name(), decoded.status()));
    frames_ = *std::move(decoded);
    if (frames_.empty() || place() >= frames_.size())
      return BadInput("%s: a chunk is mislabelled", file.name());
  }
  const RecordedFrame& recorded = frames_[place()];
  const auto frame = std::make_shared<TickFrame>(recorded.frame);
  frame->unix_seconds = UnixSeconds();
  frame->jumps = jumps_;
  shown_ = moment;
  feed().Publish(frame, with_events ? recorded.events : FrameEvents(), now);
  return absl::OkStatus();
}

absl::StatusOr<CheckpointSource> Playback::CheckpointAt(const v1::Moment* at) {
  v1::Moment moment = at != nullptr ? *at : shown_;
  if (moment.round() == 0) moment.set_round(shown_.round());
  return [this, moment] { return Resimulate(moment); };
}

absl::StatusOr<Checkpoint> Playback::Resimulate(const v1::Moment& moment) {
  const std::lock_guard lock(resimulation_mutex_);
  if (!resimulation_) {
    ASSIGN_OR_RETURN(resimulation_, Resimulation::Of(recording_));
  }
  SerialExecutor executor;  // The pool is left to the ticks.
  return resimulation_->At(moment, executor);
}

Provenance Playback::provenance() const { return recording_->provenance(); }

absl::Status Playback::SendLevel(absl::FunctionRef<bool(const v1::GetLevelResponse&)> send) const {
  for (const ChunkFile::Chunk& chunk : recording_->file().chunks()) {
    if (chunk.label.kind != ChunkKind::kLevelPart) continue;
    v1::GetLevelResponse part;
    RETURN_IF_ERROR(recording_->file().Read(chunk, part));
    if (!send(part)) break;
  }
  return absl::OkStatus();
}

absl::StatusOr<LiveMatch*> Playback::Live(std::string_view what) {
  return absl::FailedPreconditionError(
      std::string(what) +
      " needs a live match, and this is a recording; BranchMatch makes one from it");
}

}  // namespace enfilade
