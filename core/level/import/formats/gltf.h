// Reads the triangles and the markup of a glTF or GLB file's scene.
#pragma once

#include <string>

#include <absl/status/status.h>

#include "core/base/system/files.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {

// The file's buffers are read from beside it.
absl::Status ReadGltf(const Files& files, const std::string& path, MeshSink& sink);

}  // namespace enfilade
