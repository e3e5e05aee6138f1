// Refuses an OBJ file that is over the limits, without holding it in memory.
#pragma once

#include <string>

#include <absl/status/status.h>

#include "core/base/system/files.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {

// It may count too few, as it does in UTF-16, and never too many.
absl::Status CheckObjCounts(const Files& files, const std::string& path, const MeshSink& sink);

}  // namespace enfilade
