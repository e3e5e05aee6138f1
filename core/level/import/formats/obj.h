// Reads the vertices and faces of a Wavefront OBJ file.
#pragma once

#include <string>

#include <absl/status/status.h>

#include "core/base/system/files.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {

// An error starts with the path and the line.
absl::Status ReadObj(const Files& files, const std::string& path, MeshSink& sink);

}  // namespace enfilade
