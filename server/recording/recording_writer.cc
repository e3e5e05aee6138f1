#include "server/recording/recording_writer.h"

#include <unistd.h>

#include "core/base/status.h"
#include "core/defs/load.h"
#include "server/replication/description/describe.h"

namespace enfilade {

absl::StatusOr<std::unique_ptr<RecordingWriter>> RecordingWriter::Open(
    const std::string& path, IfTaken if_taken, const Model& model, const Provenance& provenance) {
  std::unique_ptr<RecordingWriter> writer(new RecordingWriter);
  ASSIGN_OR_RETURN(writer->file_, FileClaim::Take(path, FileKind::kRecording, if_taken));
  // A pipe or a device has no length.
  if (ftruncate(writer->file_->descriptor(), 0) != 0 && errno != EINVAL)
    return writer->file_->CannotWrite();
  RETURN_IF_ERROR(writer->WriteOpening(model, provenance));
  return writer;
}

absl::Status RecordingWriter::WriteOpening(const Model& model, const Provenance& provenance) {
  v1::StoredMatch match = StoreMatch(model, provenance);
  info_ = *match.mutable_info() = DescribeMatch("", model);
  absl::Status status = Append(EncodeSignature(FileKind::kRecording));
  const auto add = [&](ChunkKind kind, const google::protobuf::MessageLite& message) {
    if (status.ok()) status = Append(EncodeChunk({kind}, message.SerializeAsString()));
    return status.ok();
  };
  add(ChunkKind::kMatch, match);
  add(ChunkKind::kLevel, StoreLevel(*model.level));
  DescribeLevel(model,
                [&](const v1::GetLevelResponse& part) { return add(ChunkKind::kLevelPart, part); });
  return status;
}

absl::Status RecordingWriter::AddTick(Entry entry) {
  if (!replicator_) {
    replicator_.emplace(info_, Audience(), v1::ENCODING_COMPACT, /*acknowledged=*/false);
    first_added_ = Clock::now();
  }
  v1::RecordedTick& tick = *ticks_.add_ticks();
  tick.set_hash(entry.hash);
  for (v1::Command& command : entry.commands) *tick.add_commands() = std::move(command);

  v1::Snapshot& snapshot = *tick.mutable_snapshot();
  std::vector<v1::Snapshot> parts = replicator_->Encode({.frame = std::move(entry.frame)}, 0, {});
  snapshot = std::move(parts.front());
  for (const v1::Snapshot& part : std::span(parts).subspan(1)) snapshot.MergeFrom(part);
  for (FrameEvent& event : entry.events) *snapshot.add_events() = std::move(event.message);
  snapshot.clear_more();
  snapshot.clear_server_time();
  return ticks_.ticks_size() >= info_.tick_rate() ? Flush() : FlushIfStale();
}

absl::Status RecordingWriter::FlushIfStale() {
  constexpr Duration kLongestWait = std::chrono::milliseconds(1200);
  return Clock::now() - first_added_ > kLongestWait ? Flush() : absl::OkStatus();
}

absl::Status RecordingWriter::Flush() {
  if (ticks_.ticks().empty()) return absl::OkStatus();
  const v1::Snapshot& first = ticks_.ticks(0).snapshot();
  const std::string chunk =
      EncodeChunk({ChunkKind::kTicks, first.round(), first.tick()}, ticks_.SerializeAsString());
  ticks_.Clear();
  replicator_.reset();
  return Append(chunk);
}

absl::Status RecordingWriter::AddKeyframe(uint32_t round, v1::Keyframe::Cause cause,
                                          const Checkpoint& moment) {
  RETURN_IF_ERROR(Flush());
  const auto tick = static_cast<uint32_t>(moment.state.tick);
  std::string chunks;
  if (cause == v1::Keyframe::CAUSE_RETUNED)
    chunks = EncodeChunk({ChunkKind::kDefinitions, round, tick},
                         StoreDefinitions(moment.model->rules).SerializeAsString());
  v1::Keyframe keyframe;
  keyframe.set_cause(cause);
  keyframe.set_state(SaveState(moment.state));
  return Append(chunks +
                EncodeChunk({ChunkKind::kKeyframe, round, tick}, keyframe.SerializeAsString()));
}

absl::Status RecordingWriter::Close() {
  RETURN_IF_ERROR(Flush());
  RETURN_IF_ERROR(Append(EncodeChunk({ChunkKind::kEnd}, "")));
  return fdatasync(file_->descriptor()) == 0 || errno == EINVAL ? absl::OkStatus()
                                                                : file_->CannotWrite();
}

absl::Status RecordingWriter::Append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file_->descriptor(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return file_->CannotWrite();
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return absl::OkStatus();
}

}  // namespace enfilade
