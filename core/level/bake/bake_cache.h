// Keeps bakes on disk, named by a hash of what went into them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include <absl/status/statusor.h>

#include "core/level/bake/bake.h"

namespace enfilade {

// Past either of these, the entries that were used longest ago go. The newest always stays.
inline constexpr uintmax_t kMostCacheBytes = uintmax_t{1} << 30;
inline constexpr size_t kMostCacheEntries = 1000;

// BakeLevel, unless `cache_dir` has the result. The folder is made if need be; an empty name means
// no cache. A damaged entry is rebuilt, and a cache that cannot be written is no failure.
absl::StatusOr<std::shared_ptr<const Level>> BakeCached(
    Mesh mesh, const BakeSettings& settings, const std::string& cache_dir, Executor& executor,
    Observer* observer, const std::vector<UprightBox>& blocker_boxes = {});

}  // namespace enfilade
