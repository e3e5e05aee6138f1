// Walks a glTF file's scene, and finds where each node is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>
#include <glm/mat4x4.hpp>

#include "core/level/import/formats/gltf_document.h"

namespace enfilade {

struct PlacedNode {
  int index = 0;                 // Among the file's nodes.
  std::optional<size_t> parent;  // An earlier place in the list.
  glm::dmat4 transform{1};
};

// The nodes of the scene to show; or, in a file without scenes, all of them.
absl::StatusOr<std::vector<PlacedNode>> PlaceNodes(const tinygltf::Model& model);

// Each list is empty, which means no change, or has a full element at `index`.
glm::dmat4 ComposeTransform(const std::vector<double>& translations,
                            const std::vector<double>& rotations, const std::vector<double>& scales,
                            size_t index);

// For messages: "node 'Wall'".
std::string NameOfNode(const tinygltf::Model& model, int index);

}  // namespace enfilade
