// Turns a stream's messages, in either encoding, into the characters in view. It needs no gRPC.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/match_info.pb.h"
#include "enfilade/v1/snapshots.pb.h"

namespace enfilade::client {

class SnapshotReader {
 public:
  explicit SnapshotReader(v1::MatchInfo match) : match_(std::move(match)) {}

  // Returns whether the message completed a snapshot, which may now be acknowledged.
  absl::StatusOr<bool> Add(v1::Snapshot message);

  const v1::MatchInfo& match() const { return match_; }

  // The last whole snapshot. Its characters have been moved to characters().
  const v1::Snapshot& snapshot() const { return snapshot_; }

  // Everyone in view, by id.
  const std::map<uint32_t, v1::Character>& characters() const { return characters_; }

 private:
  // What is sent only when a character comes into view.
  struct Identity {
    std::string name;
    std::vector<uint32_t> parts;
  };
  struct Row {
    uint32_t id = 0;
    std::array<int32_t, v1::CompactCharacters::Column_MAX> columns{};
    std::shared_ptr<const Identity> identity;
  };
  using Rows = std::vector<Row>;  // In order of id.

  static absl::StatusOr<Rows> ApplyDifferences(const Rows& baseline,
                                               const v1::CompactCharacters& compact);
  void ReadPlain();
  absl::Status ReadCompact();
  absl::Status Expand(const Row& row, v1::Character& out) const;

  v1::MatchInfo match_;
  v1::Snapshot unfinished_;
  v1::Snapshot snapshot_;
  std::map<uint32_t, v1::Character> characters_;
  std::map<uint32_t, Rows> baselines_;  // By sequence. The last is what characters_ shows.
};

}  // namespace enfilade::client
