// Encodes a recording and appends it to its file, on one thread.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/io/stored/checkpoint.h"
#include "core/io/stored/file_claim.h"
#include "core/io/stored/stored_model.h"
#include "server/replication/replicator.h"

namespace enfilade {

class RecordingWriter {
 public:
  struct Entry {
    std::vector<v1::Command> commands;
    uint64_t hash = 0;
    std::shared_ptr<const TickFrame> frame;
    FrameEvents events;
  };

  static absl::StatusOr<std::unique_ptr<RecordingWriter>> Open(const std::string& path,
                                                               IfTaken if_taken, const Model& model,
                                                               const Provenance& provenance);

  const FileClaim& file() const { return *file_; }

  absl::Status AddTick(Entry entry);
  absl::Status AddKeyframe(uint32_t round, v1::Keyframe::Cause cause, const Checkpoint& moment);
  // Writes out a chunk that has waited too long, so that a crash loses little of a slow match too.
  absl::Status FlushIfStale();
  absl::Status Close();

 private:
  RecordingWriter() = default;
  absl::Status WriteOpening(const Model& model, const Provenance& provenance);
  absl::Status Flush();
  absl::Status Append(std::string_view bytes);

  std::unique_ptr<FileClaim> file_;
  v1::MatchInfo info_;
  std::optional<Replicator> replicator_;  // A new one for each chunk.
  v1::RecordedTicks ticks_;
  Instant first_added_;
};

}  // namespace enfilade
