// Turns geometry into a level. The result has the same bits on any executor.
#pragma once

#include <memory>

#include <absl/status/statusor.h>

#include "core/base/observer.h"
#include "core/base/system/executor.h"
#include "core/level/geometry/mesh.h"
#include "core/level/level.h"

namespace enfilade {

// Raise this with any change that makes the bake give another result: it empties the caches.
inline constexpr int kBakeVersion = 5;

// Whether DeserializeLevel reads what that version baked. A save or a recording then goes on with
// the very level that it was played on.
inline bool CanReadBake(int64_t version) { return version >= 3 && version <= kBakeVersion; }

// An error says what is wrong with the geometry or the settings; the caller adds the file's name.
// `observer` may be null.
absl::StatusOr<std::shared_ptr<const Level>> BakeLevel(
    Mesh mesh, const BakeSettings& settings, Executor& executor, Observer* observer,
    const std::vector<UprightBox>& blocker_boxes = {});

}  // namespace enfilade
