// Reads the shards of a comparison, and joins them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/compare_shard.pb.h"

namespace enfilade {

inline constexpr uint32_t kShardVersion = 1;

struct ShardFile {
  std::string path;
  v1::CompareShard shard;
};

// From what `compare --shard --json` printed. It refuses one that is damaged or incomplete.
absl::StatusOr<v1::CompareShard> ParseShard(const std::string& json);

// The whole comparison, as shard 1 of 1. An error names the shards that are missing or repeated,
// or that belong to another comparison.
absl::StatusOr<v1::CompareShard> MergeShards(const std::vector<ShardFile>& files);

}  // namespace enfilade
