// Reads the triangles of a glTF or GLB file's scene.
#pragma once

#include <string>
#include <string_view>

#include <absl/status/status.h>

#include "core/base/files.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {

// `bytes` are those of the file at `path`; its buffers are read from beside it.
absl::Status ReadGltf(const Files& files, const std::string& path, std::string_view bytes,
                      MeshSink& sink);

}  // namespace enfilade
