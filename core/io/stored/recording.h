// A recording that is open for reading. Any thread may use it.
#pragma once

#include <memory>
#include <string>

#include "core/io/stored/stored_model.h"
#include "enfilade/v1/recordings.pb.h"
#include "enfilade/v1/stored_files.pb.h"

namespace enfilade {

inline constexpr double kKeyframeSeconds = 30;

class Recording {
 public:
  // Reads a damaged file up to its last whole chunk. Errors call the file `name`.
  static absl::StatusOr<std::shared_ptr<const Recording>> Open(const std::string& path,
                                                               const std::string& name);

  const ChunkFile& file() const { return *file_; }
  const v1::StoredMatch& match() const { return match_; }
  Provenance provenance() const { return {match_.input(), match_.skirmish()}; }

  // The timeline has at least one round.
  const v1::Timeline& timeline() const { return timeline_; }

  // Fails, giving the range that there is, unless that tick was recorded.
  absl::Status CheckHolds(const v1::Moment& moment) const;

  // The index of the last chunk of this kind that begins at or before `moment`.
  size_t LastChunk(ChunkKind kind, const v1::Moment& moment) const;

 private:
  absl::Status Survey();
  bool Note(const v1::Snapshot& snapshot, int& marks);

  std::unique_ptr<const ChunkFile> file_;
  v1::StoredMatch match_;
  v1::Timeline timeline_;
};

v1::Moment TickOfRound(uint32_t round, uint32_t tick);

}  // namespace enfilade
