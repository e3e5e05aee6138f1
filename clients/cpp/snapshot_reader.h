// Turns a stream's messages, in either encoding, into the characters in view. It needs no gRPC.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "clients/cpp/compact_rows.h"
#include "clients/cpp/mode_history.h"
#include "enfilade/v1/match_info.pb.h"
#include "enfilade/v1/snapshots.pb.h"

namespace enfilade::client {

class SnapshotReader {
 public:
  explicit SnapshotReader(v1::MatchInfo match) : match_(std::move(match)) {}

  // Returns whether the message completed a snapshot, which may now be acknowledged.
  absl::StatusOr<bool> Add(v1::Snapshot message);

  const v1::MatchInfo& match() const { return match_; }

  // The last whole snapshot, as the plain encoding has it. Its characters are in characters().
  const v1::Snapshot& snapshot() const { return snapshot_; }

  // Everyone in view, by id. Compact rows become messages only when they are asked for, so a client
  // that needs a few of hundreds is much quicker with the next four.
  const std::map<uint32_t, v1::Character>& characters() const;
  std::optional<v1::Character> Find(uint32_t id) const;
  std::vector<v1::Character> MembersOf(const std::set<std::string>& factions) const;
  // The living members of those factions who are nearest to a point, nearest first.
  std::vector<v1::Character> Nearest(const std::set<std::string>& factions, const v1::Vec3& point,
                                     size_t most) const;
  std::optional<v1::Character> Named(const std::string& name) const;

  // For a client that draws nothing. Shots, damage, grenades, smoke and items then stay packed in
  // snapshot().effects().
  void LeaveEffectsPacked() { expands_effects_ = false; }

 private:
  // By place in MatchInfo.factions.
  std::vector<bool> AreAmong(const std::set<std::string>& factions) const;
  void ReadPlain();
  absl::Status ReadCompact();
  void WriteText(const CompactRows::Row& row, v1::Character& out) const;
  void Expand(uint32_t id, const CompactRows::Row& row, v1::Character& out) const;

  v1::MatchInfo match_;
  v1::Snapshot unfinished_;
  v1::Snapshot snapshot_;
  bool expands_effects_ = true;
  bool is_compact_ = false;
  CompactRows rows_;
  ModeHistory modes_;

  mutable std::map<uint32_t, v1::Character> characters_;
  mutable std::map<uint32_t, uint64_t> expanded_serials_;  // Of the rows behind `characters_`.
  mutable bool is_expanded_ = true;
};

}  // namespace enfilade::client
