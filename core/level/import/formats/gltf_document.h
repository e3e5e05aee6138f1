// Loads a glTF file, without the parts that only say how it looks.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <absl/status/statusor.h>
#include <tiny_gltf.h>

#include "core/base/status.h"
#include "core/base/system/files.h"
#include "core/level/import/formats/physics_shape.h"

namespace enfilade {

inline constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";
inline constexpr const char* kMeshoptExtension = "EXT_meshopt_compression";
inline constexpr const char* kInstancingExtension = "EXT_mesh_gpu_instancing";

struct GltfBuffer {
  std::string uri;
  // For a buffer with no URI: where it lies in the GLB file.
  size_t offset = 0;
  size_t length = 0;
  std::string bytes;
};

struct GltfMaterial {
  std::string name;
  bool double_sided = false;
};

// What a node's extensions say of it.
struct GltfNodeTraits {
  bool is_hidden = false;        // Also hides all that is under the node.
  bool is_trigger_body = false;  // Its shapes and its children's are not solid.
  std::vector<PhysicsShape> shapes;
};

struct GltfDocument {
  tinygltf::Model model;  // Its indices have not been checked.
  // Use these in place of the buffers of `model`.
  std::vector<GltfBuffer> buffers;
  std::vector<GltfMaterial> materials;
  std::vector<std::map<std::string, std::string>> node_extras;  // As in MarkupNode::fields.
  std::vector<GltfNodeTraits> node_traits;
};

// For messages: "node 'Wall'", or "node 7" if it has no name.
std::string NameOfNode(const std::string& name, size_t index);

// Buffers are loaded separately, so that a file can be refused before they are in memory.
absl::StatusOr<GltfDocument> LoadGltf(const Files& files, const std::string& path);
absl::Status LoadGltfBuffers(const Files& files, const std::string& path, GltfDocument& document);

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
