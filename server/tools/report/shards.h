// Reads the shards of a comparison, and joins them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "enfilade/v1/compare_shard.pb.h"
#include "enfilade/v1/death_accounts.pb.h"

namespace enfilade {

inline constexpr uint32_t kShardVersion = 1;

struct ShardFile {
  std::string path;
  v1::CompareShard shard;
  v1::DeathAccounts deaths;  // Empty if the file has no account of deaths.
};

// From what `compare --shard --json` printed. It refuses one that is damaged or incomplete.
absl::StatusOr<ShardFile> ParseShard(const std::string& path, const std::string& json);

// The whole comparison, as shard 1 of 1. An error names the shards that are missing or repeated,
// or that belong to another comparison.
absl::StatusOr<v1::CompareShard> MergeShards(const std::vector<ShardFile>& files);

// For shards that MergeShards has joined. Empty unless each has its account of deaths.
v1::DeathAccounts MergeDeaths(const std::vector<ShardFile>& files);

}  // namespace enfilade
