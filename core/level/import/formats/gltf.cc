#include "core/level/import/formats/gltf.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include <glm/matrix.hpp>

#include "core/level/import/convex_hull.h"
#include "core/level/import/formats/gltf_geometry.h"
#include "core/level/import/formats/gltf_markup.h"
#include "core/level/import/formats/gltf_nodes.h"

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
        holds_mesh_(nodes.size()) {
    for (size_t place = 0; place < nodes.size(); ++place) {
      if (model_.nodes[nodes[place].index].mesh < 0) continue;
      holds_mesh_[place] = true;
      if (const std::optional<size_t> parent = nodes[place].parent) holds_mesh_[*parent] = true;
    }
  }

  // Checks the counts that the file declares, before any memory is spent on its geometry.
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

  absl::Status Emit() {
    const std::vector<ObjectNaming> namings = Namings();
    for (size_t place = 0; place < nodes_.size(); ++place) {
      const PlacedNode& node = nodes_[place];
      RETURN_IF_ERROR(Within(NameOfNode(model_, node.index), EmitNode(node, namings[place])));
    }
    return absl::OkStatus();
  }

  // By placed node, once the scene has been emitted.
  const std::vector<NodeVertices>& vertices() const { return vertices_; }

 private:
  struct Piece {
    GltfShape shape;
    GltfMaterial material;
  };

  using DecodedMesh = std::vector<Piece>;  // Each has triangles.

  // By placed node. A rule holds for all that is under its node, and so do some conventions. A rule
  // that names the node itself sets those aside.
  std::vector<ObjectNaming> Namings() {
    std::vector<LevelObject> objects;
    objects.reserve(nodes_.size());
    for (const PlacedNode& node : nodes_) {
      const tinygltf::Node& source = model_.nodes[node.index];
      objects.push_back({source.name, node.parent, source.mesh >= 0});
    }
    const std::vector<Convention> conventions = ConventionsOf(objects);
    std::vector<ObjectNaming> namings;
    for (size_t place = 0; place < nodes_.size(); ++place) {
      const PlacedNode& node = nodes_[place];
      const std::string& name = objects[place].name;
      ObjectNaming naming = node.parent ? namings[*node.parent] : ObjectNaming();
      const Treatment ruled =
          std::max(sink_.RuleFor(name), TreatmentInExtras(document_, node.index));
      naming.ruled = std::max(naming.ruled, ruled);
      naming.is_hidden |= document_.node_traits.at(node.index).is_hidden;
      const bool inherits = HoldsForChildren(naming.convention) &&
                            TreatmentFor(naming.convention) >= TreatmentFor(conventions[place]);
      if (ruled != Treatment::kSolid || !inherits) {
        naming.convention = ruled == Treatment::kSolid ? conventions[place] : Convention::kNone;
        naming.name = name.empty() ? NameOfNode(name, node.index) : name;
      }
      namings.push_back(std::move(naming));
    }
    return namings;
  }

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
  absl::StatusOr<const DecodedMesh*> Decoded(int64_t mesh_index) {
    ASSIGN_OR_RETURN(const tinygltf::Mesh* mesh, GltfItem(model_.meshes, mesh_index, "mesh"));
    const auto [entry, is_new] = meshes_.try_emplace(mesh_index);
    DecodedMesh& decoded = entry->second;
    if (!is_new) return &decoded;
    int64_t triangles = 0;
    for (const tinygltf::Primitive& primitive : mesh->primitives) {
      ASSIGN_OR_RETURN(GltfShape shape, decoder_.Shape(primitive));
      if (shape.triangles.empty()) continue;
      triangles += std::ssize(shape.triangles);
      RETURN_IF_ERROR(sink_.CheckRoomFor(triangles, 0));
      const auto material = GltfItem(document_.materials, primitive.material, "material");
      decoded.push_back({std::move(shape), material.ok() ? **material : GltfMaterial()});
    }
    return &decoded;
  }

  absl::Status EmitNode(const PlacedNode& node, const ObjectNaming& naming) {
    NodeVertices vertices{.begin = sink_.vertices().size()};
    RETURN_IF_ERROR(EmitMesh(node, naming));
    RETURN_IF_ERROR(EmitPhysics(node, naming, /*triggers=*/false));
    vertices.triggers_begin = sink_.vertices().size();
    RETURN_IF_ERROR(EmitPhysics(node, naming, /*triggers=*/true));
    vertices.end = sink_.vertices().size();
    vertices_.push_back(vertices);
    return absl::OkStatus();
  }

  absl::Status EmitMesh(const PlacedNode& placed, ObjectNaming naming) {
    const tinygltf::Node& node = model_.nodes[placed.index];
    if (node.mesh < 0) return absl::OkStatus();
    ASSIGN_OR_RETURN(const DecodedMesh* mesh, Decoded(node.mesh));
    if (mesh->empty()) return absl::OkStatus();
    naming.ruled = std::max(naming.ruled, sink_.RuleFor(model_.meshes[node.mesh].name));
    std::vector<Treatment> treatments;
    for (const Piece& piece : *mesh)
      treatments.push_back(sink_.TreatmentOf(naming, piece.material.name));

    std::array<std::vector<double>, kInstanceAttributes.size()> lists;
    for (size_t i = 0; i < lists.size(); ++i) {
      const int64_t accessor = InstanceAccessor(node, kInstanceAttributes[i]);
      if (accessor < 0) continue;
      ASSIGN_OR_RETURN(lists[i], decoder_.Numbers(accessor, i == 1 ? 4 : 3));
    }
    ASSIGN_OR_RETURN(const int64_t copies, CopiesOf(node));
    for (int64_t copy = 0; copy < copies; ++copy) {
      const glm::dmat4 transform =
          placed.transform * ComposeTransform(lists[0], lists[1], lists[2], copy);
      for (size_t i = 0; i < mesh->size(); ++i) {
        const size_t first = sink_.imported().mesh.triangles.size();
        RETURN_IF_ERROR(EmitShape((*mesh)[i].shape, transform, treatments[i]));
        if ((*mesh)[i].material.double_sided) sink_.NoteDoubleSidedSince(first);
      }
    }
    return absl::OkStatus();
  }

  // A trigger stops nothing, but its vertices give markup its size.
  absl::Status EmitPhysics(const PlacedNode& node, ObjectNaming naming, bool triggers) {
    const GltfNodeTraits& traits = document_.node_traits.at(node.index);
    const bool in_trigger_body =
        traits.is_trigger_body ||
        (node.parent && document_.node_traits.at(nodes_[*node.parent].index).is_trigger_body);
    // An engine collides with a shape whether or not it draws the node.
    naming.is_hidden = false;
    if (!HoldsForChildren(naming.convention)) naming.convention = Convention::kNone;
    // The shapes of a body that has a mesh are that same object over again.
    const bool repeats_mesh =
        model_.nodes[node.index].mesh >= 0 || (node.parent && holds_mesh_[*node.parent]);
    const Reported reported = triggers || repeats_mesh ? Reported::kNo : Reported::kYes;
    for (const PhysicsShape& shape : traits.shapes) {
      if ((shape.is_trigger || in_trigger_body) != triggers) continue;
      const Treatment treatment = triggers ? Treatment::kIgnore : sink_.TreatmentOf(naming, "");
      if (shape.kind != PhysicsShape::Kind::kUnsupported) {
        ASSIGN_OR_RETURN(const GltfShape solid, SolidOf(shape));
        RETURN_IF_ERROR(EmitShape(solid, node.transform, treatment, reported));
      } else if (treatment != Treatment::kIgnore) {
        return BadInput(
            "its physics shape is a '%.40s', which cannot be read; make it a box or a mesh, or "
            "list "
            "the node under level.ignore",
            shape.type);
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<GltfShape> SolidOf(const PhysicsShape& shape) {
    GltfShape solid;
    if (shape.kind == PhysicsShape::Kind::kMesh || shape.kind == PhysicsShape::Kind::kConvex) {
      ASSIGN_OR_RETURN(const DecodedMesh* mesh, Decoded(shape.mesh));
      for (const Piece& piece : *mesh) {
        const auto first = static_cast<uint32_t>(solid.vertices.size());
        std::ranges::copy(piece.shape.vertices, std::back_inserter(solid.vertices));
        for (const auto& [a, b, c] : piece.shape.triangles)
          solid.triangles.push_back({first + a, first + b, first + c});
      }
    } else {
      solid.vertices = CornersOf(shape);
    }
    if (shape.kind == PhysicsShape::Kind::kMesh) return solid;
    // A mesh that is flat, or too finely rounded to get a hull, is used as its own hull.
    if (auto hull = ConvexHull(solid.vertices); !hull.empty()) solid.triangles = std::move(hull);
    return solid;
  }

  absl::Status EmitShape(const GltfShape& shape, const glm::dmat4& transform, Treatment treatment,
                         Reported reported = Reported::kYes) {
    const auto first = static_cast<uint32_t>(sink_.vertices().size());
    for (const glm::dvec3& vertex : shape.vertices) {
      RETURN_IF_ERROR(sink_.AddVertex(transform * glm::dvec4(vertex, 1)));
    }
    // A mirror turns every triangle over, and the floor would face down.
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
    for (auto [a, b, c] : shape.triangles) {
      if (mirrored) std::swap(b, c);
      RETURN_IF_ERROR(sink_.AddTriangle({first + a, first + b, first + c}, treatment, reported));
    }
    return absl::OkStatus();
  }

  const GltfDocument& document_;
  const tinygltf::Model& model_;
  const std::vector<PlacedNode>& nodes_;
  MeshSink& sink_;
  GltfDecoder decoder_;
  std::vector<bool> holds_mesh_;  // By placed node: whether it or a child of it has one.
  std::map<int, int64_t> declared_triangles_;
  std::map<int64_t, DecodedMesh> meshes_;
  std::vector<NodeVertices> vertices_;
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
  return ReadGltfMarkup(document, path, nodes, scene.vertices(), sink);
}

}  // namespace enfilade
