// Refuses an OBJ file that is over the limits, without holding it in memory.
#pragma once

#include <string>

#include <absl/status/status.h>

#include "core/base/system/files.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {

// The count may be too low, as for a file in UTF-16, but is never too high.
absl::Status CheckObjCounts(const Files& files, const std::string& path, const MeshSink& sink);

}  // namespace enfilade
