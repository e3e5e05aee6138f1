// Loads a glTF file, without the parts that only say how it looks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>
#include <tiny_gltf.h>

#include "core/base/files.h"
#include "core/base/status.h"

namespace enfilade {

inline constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";
inline constexpr const char* kMeshoptExtension = "EXT_meshopt_compression";
inline constexpr const char* kInstancingExtension = "EXT_mesh_gpu_instancing";

struct GltfDocument {
  tinygltf::Model model;             // Its indices have not been checked.
  std::vector<std::string> buffers;  // In the place of the model's.
};

absl::StatusOr<GltfDocument> LoadGltf(const Files& files, const std::string& path,
                                      std::string_view bytes);

// An element of one of the file's lists; `kind` names it in the error if there is none.
template <typename T>
absl::StatusOr<const T*> GltfItem(const std::vector<T>& list, int64_t index, const char* kind) {
  if (index < 0 || index >= std::ssize(list)) return BadInput("there is no %s %d", kind, index);
  return &list[index];
}

// A whole number within an extension.
inline int64_t GltfNumber(const tinygltf::Value& object, const char* key, int64_t fallback = -1) {
  const bool given = object.IsObject() && object.Get(key).IsInt();
  return given ? object.Get(key).GetNumberAsInt() : fallback;
}

}  // namespace enfilade
