#include "core/level/import/gltf.h"

#include <algorithm>
#include <map>
#include <utility>

#include <glm/matrix.hpp>

#include "core/level/import/gltf_geometry.h"
#include "core/level/import/gltf_markup.h"
#include "core/level/import/gltf_nodes.h"

namespace enfilade {
namespace {

constexpr std::array kInstanceAttributes = {"TRANSLATION", "ROTATION", "SCALE"};

// -1 if the node has no such attribute.
int64_t InstanceAccessor(const tinygltf::Node& node, const char* attribute) {
  const auto extension = node.extensions.find(kInstancingExtension);
  if (extension == node.extensions.end() || !extension->second.IsObject()) return -1;
  return GltfNumber(extension->second.Get("attributes"), attribute);
}

class GltfScene {
 public:
  GltfScene(const GltfDocument& document, const std::vector<PlacedNode>& nodes, MeshSink& sink)
      : document_(document),
        model_(document.model),
        nodes_(nodes),
        sink_(sink),
        decoder_(document),
        mesh_bounds_(nodes.size()) {}

  // By what the file says of itself, before any memory is spent on it.
  absl::Status CheckCounts() {
    int64_t triangles = 0;
    for (const PlacedNode& node : nodes_) {
      const absl::StatusOr<int64_t> more = TrianglesAt(model_.nodes[node.index]);
      RETURN_IF_ERROR(Within(NameOfNode(model_, node.index), more.status()));
      triangles += *more;
      RETURN_IF_ERROR(sink_.CheckRoomFor(triangles, 0));
    }
    return absl::OkStatus();
  }

  // A node's treatment holds for all that is under it.
  absl::Status Emit() {
    std::vector<Treatment> treatments;
    for (const PlacedNode& node : nodes_) {
      const Treatment treatment =
          std::max({node.parent ? treatments[*node.parent] : Treatment::kSolid,
                    sink_.TreatmentOf(model_.nodes[node.index].name),
                    TreatmentInExtras(document_, node.index)});
      RETURN_IF_ERROR(
          Within(NameOfNode(model_, node.index), EmitNode(treatments.size(), treatment)));
      treatments.push_back(treatment);
    }
    return absl::OkStatus();
  }

  // By placed node, in its own coordinates, once the scene has been emitted.
  const std::vector<Box>& mesh_bounds() const { return mesh_bounds_; }

 private:
  struct Piece {
    GltfShape shape;
    Treatment treatment;
    bool double_sided;
  };

  struct DecodedMesh {
    std::vector<Piece> pieces;  // Each has triangles.
    Box bounds;
  };

  absl::StatusOr<int64_t> CopiesOf(const tinygltf::Node& node) const {
    for (const char* attribute : kInstanceAttributes) {
      const int64_t accessor = InstanceAccessor(node, attribute);
      if (accessor >= 0) return DeclaredCount(model_, accessor);
    }
    return 1;
  }

  absl::StatusOr<int64_t> TrianglesAt(const tinygltf::Node& node) {
    if (node.mesh < 0) return 0;
    ASSIGN_OR_RETURN(const tinygltf::Mesh* mesh, GltfItem(model_.meshes, node.mesh, "mesh"));
    if (!declared_triangles_.contains(node.mesh)) {
      int64_t triangles = 0;
      for (const tinygltf::Primitive& primitive : mesh->primitives) {
        ASSIGN_OR_RETURN(const int64_t more, DeclaredTriangles(model_, primitive));
        triangles += more;
      }
      declared_triangles_[node.mesh] = std::min(triangles, kMaxTriangles + 1);
    }
    ASSIGN_OR_RETURN(const int64_t copies, CopiesOf(node));
    return copies * declared_triangles_[node.mesh];
  }

  // A mesh is decoded once, however often it is placed.
  absl::StatusOr<const DecodedMesh*> Decoded(int mesh_index) {
    const auto [entry, is_new] = meshes_.try_emplace(mesh_index);
    DecodedMesh& decoded = entry->second;
    if (!is_new) return &decoded;
    const tinygltf::Mesh& mesh = model_.meshes[mesh_index];
    int64_t triangles = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      ASSIGN_OR_RETURN(GltfShape shape, decoder_.Shape(primitive));
      if (shape.triangles.empty()) continue;
      triangles += std::ssize(shape.triangles);
      RETURN_IF_ERROR(sink_.CheckRoomFor(triangles, 0));
      for (const glm::dvec3& vertex : shape.vertices) decoded.bounds.Grow(vertex);
      const auto found = GltfItem(document_.materials, primitive.material, "material");
      const GltfMaterial material = found.ok() ? **found : GltfMaterial();
      const Treatment treatment =
          std::max(sink_.TreatmentOf(mesh.name), sink_.TreatmentOf(material.name));
      decoded.pieces.push_back({std::move(shape), treatment, material.double_sided});
    }
    return &decoded;
  }

  absl::Status EmitNode(size_t place, Treatment treatment) {
    const tinygltf::Node& node = model_.nodes[nodes_[place].index];
    if (node.mesh < 0) return absl::OkStatus();
    ASSIGN_OR_RETURN(const DecodedMesh* mesh, Decoded(node.mesh));
    mesh_bounds_[place] = mesh->bounds;
    if (mesh->pieces.empty()) return absl::OkStatus();

    std::array<std::vector<double>, kInstanceAttributes.size()> lists;
    for (size_t i = 0; i < lists.size(); ++i) {
      const int64_t accessor = InstanceAccessor(node, kInstanceAttributes[i]);
      if (accessor < 0) continue;
      ASSIGN_OR_RETURN(lists[i], decoder_.Numbers(accessor, i == 1 ? 4 : 3));
    }
    ASSIGN_OR_RETURN(const int64_t copies, CopiesOf(node));
    for (int64_t copy = 0; copy < copies; ++copy) {
      const glm::dmat4 transform =
          nodes_[place].transform * ComposeTransform(lists[0], lists[1], lists[2], copy);
      for (const Piece& piece : mesh->pieces) {
        const size_t first = sink_.imported().mesh.triangles.size();
        RETURN_IF_ERROR(EmitShape(piece.shape, transform, std::max(treatment, piece.treatment)));
        if (piece.double_sided) sink_.NoteDoubleSidedSince(first);
      }
    }
    return absl::OkStatus();
  }

  absl::Status EmitShape(const GltfShape& shape, const glm::dmat4& transform, Treatment treatment) {
    const auto first = static_cast<uint32_t>(sink_.vertices().size());
    for (const glm::dvec3& vertex : shape.vertices) {
      RETURN_IF_ERROR(sink_.AddVertex(transform * glm::dvec4(vertex, 1)));
    }
    // A mirror turns every triangle over, and the floor would face down.
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
    for (auto [a, b, c] : shape.triangles) {
      if (mirrored) std::swap(b, c);
      RETURN_IF_ERROR(sink_.AddTriangle({first + a, first + b, first + c}, treatment));
    }
    return absl::OkStatus();
  }

  const GltfDocument& document_;
  const tinygltf::Model& model_;
  const std::vector<PlacedNode>& nodes_;
  MeshSink& sink_;
  GltfDecoder decoder_;
  std::map<int, int64_t> declared_triangles_;
  std::map<int, DecodedMesh> meshes_;
  std::vector<Box> mesh_bounds_;
};

}  // namespace

absl::Status ReadGltf(const Files& files, const std::string& path, MeshSink& sink) {
  ASSIGN_OR_RETURN(GltfDocument document, LoadGltf(files, path));
  if (const size_t scenes = document.model.scenes.size(); scenes > 1) {
    sink.Warn(absl::StrFormat("the file has %d scenes, and only the default one was read", scenes));
  }
  ASSIGN_OR_RETURN(const std::vector<PlacedNode> nodes, PlaceNodes(document.model));
  GltfScene scene(document, nodes, sink);
  RETURN_IF_ERROR(scene.CheckCounts());
  RETURN_IF_ERROR(LoadGltfBuffers(files, path, document));
  RETURN_IF_ERROR(scene.Emit());
  return ReadGltfMarkup(document, path, nodes, scene.mesh_bounds(), sink);
}

}  // namespace enfilade
