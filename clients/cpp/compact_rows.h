// The rows of the compact encoding, for each snapshot that a later one may still build on.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/match_info.pb.h"
#include "enfilade/v1/snapshots.pb.h"

namespace enfilade::client {

class CompactRows {
 public:
  using Column = v1::CompactCharacters::Column;

  // What is sent only when a character comes into view.
  struct Identity {
    std::string name;
    std::vector<uint32_t> parts;
  };

  struct Row {
    std::array<int32_t, v1::CompactCharacters::Column_MAX> columns{};
    std::shared_ptr<const Identity> identity;
    uint64_t serial = 0;  // Rows with the same one are equal.

    int32_t operator[](Column column) const { return columns[column - 1]; }
  };

  struct Entry {
    uint32_t id = 0;
    uint32_t place = 0;
  };

  // Every row that it takes in points within the tables of `match`.
  absl::Status Add(const v1::MatchInfo& match, uint32_t sequence,
                   const v1::CompactCharacters& compact);
  void Clear();

  // Of the last snapshot, in order of id.
  std::span<const Entry> latest() const;
  const Row& operator[](Entry entry) const { return pool_[entry.place]; }
  // Null if it is not in view.
  const Row* Find(uint32_t id) const;

 private:
  absl::StatusOr<std::vector<Entry>> Apply(const v1::MatchInfo& match,
                                           std::span<const Entry> baseline,
                                           const v1::CompactCharacters& compact);
  void Sweep();

  // Snapshots share the rows that did not change, which on a large map is most of them.
  std::vector<Row> pool_;
  std::map<uint32_t, std::vector<Entry>> snapshots_;  // By sequence.
  size_t swept_size_ = 0;
  uint64_t last_serial_ = 0;
};

absl::Status Malformed(const std::string& what);

}  // namespace enfilade::client
