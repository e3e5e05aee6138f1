// Keeps bakes on disk, named by a hash of what went into them.
#pragma once

#include <memory>
#include <string>

#include <absl/status/statusor.h>

#include "core/level/bake.h"

namespace enfilade {

// BakeLevel, unless `cache_dir` has the result. The folder is made if need be; an empty name means
// no cache. A damaged entry is rebuilt, and a cache that cannot be written is no failure.
absl::StatusOr<std::shared_ptr<const Level>> BakeCached(
    Mesh mesh, const BakeSettings& settings, const std::string& cache_dir, Executor& executor,
    Observer* observer, const std::vector<UprightBox>& blocker_boxes = {});

}  // namespace enfilade
