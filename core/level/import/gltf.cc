#include "core/level/import/gltf.h"

#include <algorithm>
#include <map>
#include <utility>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/level/import/gltf_geometry.h"

namespace enfilade {
namespace {

// Each list is empty, which means no change, or has a full element at `index`.
glm::dmat4 Compose(const std::vector<double>& translations, const std::vector<double>& rotations,
                   const std::vector<double>& scales, size_t index) {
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

glm::dmat4 TransformOf(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
  return Compose(node.translation, node.rotation, node.scale, 0);
}

// The nodes of the scene to show; or, in a file without scenes, every node that has no parent.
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

// Finds where each mesh is placed and counts the result, and only then spends memory on it.
class GltfScene {
 public:
  explicit GltfScene(const GltfDocument& document) : model_(document.model), decoder_(document) {}

  absl::Status Gather() {
    ASSIGN_OR_RETURN(const std::vector<int> roots, RootNodes(model_));
    std::vector<std::pair<int, glm::dmat4>> pending;
    const auto queue = [&](const std::vector<int>& nodes, const glm::dmat4& parent) {
      for (size_t i = nodes.size(); i-- > 0;) pending.emplace_back(nodes[i], parent);
    };
    queue(roots, glm::dmat4(1));
    std::vector<bool> seen(model_.nodes.size());
    while (!pending.empty()) {
      const auto [index, parent] = pending.back();
      pending.pop_back();
      ASSIGN_OR_RETURN(const tinygltf::Node* node, GltfItem(model_.nodes, index, "node"));
      if (seen[index]) return BadInput("node %d is in the scene twice, or inside itself", index);
      seen[index] = true;
      const glm::dmat4 transform = parent * TransformOf(*node);
      if (node->mesh >= 0) RETURN_IF_ERROR(Within(NameOf(index), Place(index, transform)));
      queue(node->children, transform);
    }
    return absl::OkStatus();
  }

  absl::Status Emit(MeshSink& sink) const {
    for (const Placement& placement : placements_) {
      const Instances& copies = placement.instances;
      for (size_t i = 0; i < copies.count; ++i) {
        const glm::dmat4 transform =
            placement.transform * Compose(copies.translations, copies.rotations, copies.scales, i);
        const absl::Status status = EmitShape(*placement.shape, transform, sink);
        if (!status.ok()) return Within(NameOf(placement.node), status);
      }
    }
    return absl::OkStatus();
  }

 private:
  struct Instances {
    size_t count = 1;
    std::vector<double> translations;
    std::vector<double> rotations;
    std::vector<double> scales;
  };

  struct Placement {
    int node;
    const GltfShape* shape;
    glm::dmat4 transform;
    Instances instances;
  };

  std::string NameOf(int node) const {
    const std::string& name = model_.nodes[node].name;
    return name.empty() ? absl::StrFormat("node %d", node) : absl::StrFormat("node '%s'", name);
  }

  absl::StatusOr<Instances> InstancesOf(const tinygltf::Node& node) {
    Instances instances;
    const auto extension = node.extensions.find(kInstancingExtension);
    if (extension == node.extensions.end() || !extension->second.IsObject()) return instances;
    const auto read = [&](const char* key, int width, std::vector<double>& numbers) {
      const int64_t accessor = GltfNumber(extension->second.Get("attributes"), key);
      if (accessor < 0) return absl::OkStatus();
      ASSIGN_OR_RETURN(numbers, decoder_.Numbers(accessor, width));
      instances.count = numbers.size() / width;
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(read("TRANSLATION", 3, instances.translations));
    RETURN_IF_ERROR(read("ROTATION", 4, instances.rotations));
    RETURN_IF_ERROR(read("SCALE", 3, instances.scales));
    return instances;
  }

  // All of a mesh's primitives as one shape, decoded once however often it is placed.
  absl::StatusOr<const GltfShape*> ShapeOf(int mesh_index) {
    ASSIGN_OR_RETURN(const tinygltf::Mesh* mesh, GltfItem(model_.meshes, mesh_index, "mesh"));
    const auto [entry, is_new] = shapes_.try_emplace(mesh_index);
    GltfShape& whole = entry->second;
    if (!is_new) return &whole;
    for (const tinygltf::Primitive& primitive : mesh->primitives) {
      ASSIGN_OR_RETURN(const GltfShape part, decoder_.Shape(primitive));
      AppendUsed(part, whole);
      RETURN_IF_ERROR(
          MeshSink::CheckCounts(std::ssize(whole.triangles), std::ssize(whole.vertices)));
    }
    return &whole;
  }

  // Primitives often share one array of vertices and each use a little of it.
  static void AppendUsed(const GltfShape& part, GltfShape& whole) {
    constexpr uint32_t kUnused = UINT32_MAX;
    std::vector<uint32_t> new_index(part.vertices.size(), kUnused);
    for (std::array<uint32_t, 3> corners : part.triangles) {
      for (uint32_t& corner : corners) {
        if (new_index[corner] == kUnused) {
          new_index[corner] = whole.vertices.size();
          whole.vertices.push_back(part.vertices[corner]);
        }
        corner = new_index[corner];
      }
      whole.triangles.push_back(corners);
    }
  }

  absl::Status Place(int node, const glm::dmat4& transform) {
    ASSIGN_OR_RETURN(const GltfShape* shape, ShapeOf(model_.nodes[node].mesh));
    if (shape->triangles.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(Instances instances, InstancesOf(model_.nodes[node]));
    triangles_ += static_cast<int64_t>(instances.count * shape->triangles.size());
    vertices_ += static_cast<int64_t>(instances.count * shape->vertices.size());
    placements_.push_back({node, shape, transform, std::move(instances)});
    return MeshSink::CheckCounts(triangles_, vertices_);
  }

  static absl::Status EmitShape(const GltfShape& shape, const glm::dmat4& transform,
                                MeshSink& sink) {
    const auto first = static_cast<uint32_t>(sink.vertices().size());
    for (const glm::dvec3& vertex : shape.vertices) {
      RETURN_IF_ERROR(sink.AddVertex(transform * glm::dvec4(vertex, 1)));
    }
    // A mirror turns every triangle over, and the floor would face down.
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
    for (auto [a, b, c] : shape.triangles) {
      if (mirrored) std::swap(b, c);
      RETURN_IF_ERROR(sink.AddTriangle({first + a, first + b, first + c}));
    }
    return absl::OkStatus();
  }

  const tinygltf::Model& model_;
  GltfDecoder decoder_;
  std::map<int, GltfShape> shapes_;
  std::vector<Placement> placements_;
  int64_t triangles_ = 0;
  int64_t vertices_ = 0;
};

}  // namespace

absl::Status ReadGltf(const Files& files, const std::string& path, std::string_view bytes,
                      MeshSink& sink) {
  ASSIGN_OR_RETURN(const GltfDocument document, LoadGltf(files, path, bytes));
  if (const size_t scenes = document.model.scenes.size(); scenes > 1) {
    sink.Warn(absl::StrFormat("the file has %d scenes, and only the default one was read", scenes));
  }
  GltfScene scene(document);
  RETURN_IF_ERROR(scene.Gather());
  return scene.Emit(sink);
}

}  // namespace enfilade
