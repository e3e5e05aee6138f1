// Decodes the arrays of a glTF file, however they are packed, checking every bound.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>
#include <glm/vec3.hpp>

#include "core/level/import/formats/gltf_document.h"

namespace enfilade {

// A primitive in its own coordinates.
struct GltfShape {
  std::vector<glm::dvec3> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;
};

class GltfDecoder {
 public:
  explicit GltfDecoder(const GltfDocument& document) : document_(document) {}

  // The numbers of an accessor whose elements have `width` of them.
  absl::StatusOr<std::vector<double>> Numbers(int64_t accessor_index, int width);

  // The primitive, with only the vertices that it uses. Empty for points and lines.
  absl::StatusOr<GltfShape> Shape(const tinygltf::Primitive& primitive);

 private:
  // Where elements lie and how their numbers are stored.
  struct Layout {
    int64_t view;
    size_t offset;
    int component_type;
    size_t width;
    size_t count;
    bool normalized = false;
  };

  absl::StatusOr<std::string_view> Bytes(int64_t buffer, size_t offset, size_t length) const;
  absl::StatusOr<std::string_view> ViewBytes(int64_t view_index);
  absl::StatusOr<std::string> Unpack(const tinygltf::Value& meshopt) const;
  absl::StatusOr<std::vector<double>> Read(const Layout& layout);
  absl::Status ApplySparse(const tinygltf::Accessor& accessor, size_t width,
                           std::vector<double>& numbers);
  absl::StatusOr<GltfShape> DracoShape(const tinygltf::Value& draco, int64_t positions);
  GltfShape UsedPart(std::vector<std::array<uint32_t, 3>> triangles);

  const GltfDocument& document_;
  std::map<int64_t, std::string> unpacked_views_;
  // Primitives often share one array of vertices and each use a little of it, so the last is kept.
  int64_t positions_accessor_ = -1;
  std::vector<glm::dvec3> positions_;
  std::vector<uint32_t> new_indices_;
};

// The count that the file declares for an accessor. No buffer is read.
absl::StatusOr<int64_t> DeclaredCount(const tinygltf::Model& model, int64_t accessor_index);
absl::StatusOr<int64_t> DeclaredTriangles(const tinygltf::Model& model,
                                          const tinygltf::Primitive& primitive);

}  // namespace enfilade
