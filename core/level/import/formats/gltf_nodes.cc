#include "core/level/import/formats/gltf_nodes.h"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace enfilade {
namespace {

glm::dmat4 TransformOf(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
  return ComposeTransform(node.translation, node.rotation, node.scale, 0);
}

absl::StatusOr<std::vector<int>> RootNodes(const tinygltf::Model& model) {
  if (!model.scenes.empty()) {
    ASSIGN_OR_RETURN(const tinygltf::Scene* scene,
                     GltfItem(model.scenes, std::max(model.defaultScene, 0), "scene"));
    return scene->nodes;
  }
  std::vector<bool> is_child(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) {
      RETURN_IF_ERROR(GltfItem(model.nodes, child, "node").status());
      is_child[child] = true;
    }
  }
  std::vector<int> roots;
  for (int node = 0; node < model.nodes.size(); ++node) {
    if (!is_child[node]) roots.push_back(node);
  }
  return roots;
}

}  // namespace

glm::dmat4 ComposeTransform(const std::vector<double>& translations,
                            const std::vector<double>& rotations, const std::vector<double>& scales,
                            size_t index) {
  glm::dmat4 transform(1);
  if (translations.size() >= 3 * (index + 1)) {
    transform = glm::translate(transform, glm::make_vec3(&translations[3 * index]));
  }
  if (rotations.size() >= 4 * (index + 1)) {
    const double* xyzw = &rotations[4 * index];
    transform *= glm::mat4_cast(glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])));
  }
  if (scales.size() >= 3 * (index + 1)) {
    transform = glm::scale(transform, glm::make_vec3(&scales[3 * index]));
  }
  return transform;
}

absl::StatusOr<std::vector<PlacedNode>> PlaceNodes(const tinygltf::Model& model) {
  ASSIGN_OR_RETURN(const std::vector<int> roots, RootNodes(model));
  std::vector<PlacedNode> placed;
  std::vector<PlacedNode> pending;
  const auto queue = [&](const std::vector<int>& nodes, std::optional<size_t> parent) {
    for (size_t i = nodes.size(); i-- > 0;) pending.push_back({nodes[i], parent});
  };
  queue(roots, std::nullopt);
  std::vector<bool> seen(model.nodes.size());
  while (!pending.empty()) {
    PlacedNode next = pending.back();
    pending.pop_back();
    ASSIGN_OR_RETURN(const tinygltf::Node* node, GltfItem(model.nodes, next.index, "node"));
    if (seen[next.index])
      return BadInput("node %d is in the scene twice, or inside itself", next.index);
    seen[next.index] = true;
    if (next.parent) next.transform = placed[*next.parent].transform;
    next.transform *= TransformOf(*node);
    queue(node->children, placed.size());
    placed.push_back(next);
  }
  return placed;
}

std::string NameOfNode(const tinygltf::Model& model, int index) {
  return NameOfNode(model.nodes[index].name, index);
}

}  // namespace enfilade
