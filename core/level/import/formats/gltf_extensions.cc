#include "core/level/import/formats/gltf_extensions.h"

#include <algorithm>
#include <array>
#include <string>

#include <absl/strings/match.h>
#include <nlohmann/json.hpp>

namespace enfilade {
namespace {

using ShapeKind = PhysicsShape::Kind;

constexpr const char* kVisibilityExtension = "KHR_node_visibility";
constexpr const char* kOmiBodyExtension = "OMI_physics_body";
constexpr const char* kOmiShapeExtension = "OMI_physics_shape";
constexpr const char* kOmiColliderExtension = "OMI_collider";
constexpr const char* kKhronosBodyExtension = "KHR_physics_rigid_bodies";
constexpr const char* kKhronosShapeExtension = "KHR_implicit_shapes";

// What lies under each key in turn; or null.
const nlohmann::json& JsonAt(const nlohmann::json& json, std::initializer_list<const char*> keys) {
  static const nlohmann::json kNull;
  const nlohmann::json* found = &json;
  for (const char* key : keys) {
    if (!found->contains(key)) return kNull;
    found = &found->at(key);
  }
  return *found;
}

// Khronos's shapes have other presets than OMI's.
enum class ShapeFamily : uint8_t { kOmi, kKhronos };

void ReadRoundShape(const nlohmann::json& fields, ShapeFamily family, PhysicsShape& shape) {
  const bool is_sphere = shape.type == "sphere";
  const bool is_omi = family == ShapeFamily::kOmi;
  shape.kind = shape.type == "cylinder" ? ShapeKind::kCylinder : ShapeKind::kCapsule;
  const double radius = fields.value("radius", is_omi || is_sphere ? 0.5 : 0.25);
  shape.top_radius = fields.value("radiusTop", radius);
  shape.bottom_radius = fields.value("radiusBottom", radius);
  if (is_sphere) return;
  // A capsule with one radius, as Godot writes it, counts its two caps in its height.
  const bool is_tapered = fields.contains("radiusTop") || fields.contains("radiusBottom");
  if (!is_omi) {
    shape.height = fields.value("height", 0.5);
  } else if (shape.kind == ShapeKind::kCapsule && is_tapered) {
    shape.height = fields.value("height", 1.0);
  } else {
    const double caps = shape.kind == ShapeKind::kCapsule ? 2 * radius : 0;
    shape.height = fields.value("height", 2.0) - caps;
  }
}

absl::StatusOr<PhysicsShape> ShapeInList(const nlohmann::json& list, const nlohmann::json& index,
                                         ShapeFamily family) {
  if (!index.is_number_unsigned() || index.get<size_t>() >= list.size())
    return BadInput("there is no physics shape %.20s", index.dump());
  const nlohmann::json& entry = list.at(index.get<size_t>());
  PhysicsShape shape{.type = entry.at("type").get<std::string>(),
                     .is_trigger = entry.value("isTrigger", false)};
  // Early versions have the fields beside the type, and later ones under its name.
  const nlohmann::json& fields = entry.contains(shape.type) ? entry.at(shape.type) : entry;
  if (shape.type == "box") {
    const auto size = fields.value("size", std::array{1.0, 1.0, 1.0});
    shape.kind = ShapeKind::kBox;
    shape.size = {size[0], size[1], size[2]};
  } else if (shape.type == "plane" && fields.contains("sizeX") && fields.contains("sizeZ")) {
    shape.kind = ShapeKind::kBox;
    shape.size = {fields.value("sizeX", 0.0), 0, fields.value("sizeZ", 0.0)};
  } else if (shape.type == "sphere" || shape.type == "capsule" || shape.type == "cylinder") {
    ReadRoundShape(fields, family, shape);
  } else if (shape.type == "convex" || shape.type == "hull" || shape.type == "trimesh") {
    shape.kind = shape.type == "trimesh" ? ShapeKind::kMesh : ShapeKind::kConvex;
    shape.mesh = fields.value("mesh", int64_t{-1});
  }
  if (std::min({shape.size.x, shape.size.y, shape.size.z, shape.top_radius, shape.bottom_radius}) <
      0)
    return BadInput("its physics shape has a size below 0");
  return shape;
}

absl::StatusOr<PhysicsShape> KhronosShape(const nlohmann::json& file,
                                          const nlohmann::json& geometry) {
  if (geometry.contains("shape")) {
    return ShapeInList(JsonAt(file, {"extensions", kKhronosShapeExtension, "shapes"}),
                       geometry.at("shape"), ShapeFamily::kKhronos);
  }
  // Early versions name a node, which stands for its mesh.
  const nlohmann::json& owner =
      geometry.contains("node") ? file.at("nodes").at(geometry.at("node").get<size_t>()) : geometry;
  if (!owner.contains("mesh") || owner.contains("children"))
    return PhysicsShape{.type = "tree of nodes"};
  return PhysicsShape{
      .kind = geometry.value("convexHull", false) ? ShapeKind::kConvex : ShapeKind::kMesh,
      .mesh = owner.at("mesh").get<int64_t>()};
}

absl::Status ReadPhysics(const nlohmann::json& file, const nlohmann::json& extensions,
                         GltfNodeTraits& traits) {
  const auto add = [&](absl::StatusOr<PhysicsShape> shape, bool is_trigger) {
    if (shape.ok()) traits.shapes.emplace_back(*shape).is_trigger |= is_trigger;
    return shape.status();
  };
  const auto add_omi = [&](const nlohmann::json& list, const nlohmann::json& index,
                           bool is_trigger) {
    // A body that only gathers the shapes of its children has none, or -1.
    if (index.is_null() || index == -1) return absl::OkStatus();
    return add(ShapeInList(list, index, ShapeFamily::kOmi), is_trigger);
  };
  const nlohmann::json& shapes = JsonAt(file, {"extensions", kOmiShapeExtension, "shapes"});
  for (const char* role : {"collider", "trigger"}) {
    const bool is_trigger = std::string_view(role) == "trigger";
    RETURN_IF_ERROR(
        add_omi(shapes, JsonAt(extensions, {kOmiBodyExtension, role, "shape"}), is_trigger));
    const nlohmann::json& geometry = JsonAt(extensions, {kKhronosBodyExtension, role, "geometry"});
    if (!geometry.is_null()) RETURN_IF_ERROR(add(KhronosShape(file, geometry), is_trigger));
  }
  // Before Godot 4.3, a shape was a trigger or not by the body above it.
  traits.is_trigger_body = JsonAt(extensions, {kOmiBodyExtension, "type"}) == "trigger";
  RETURN_IF_ERROR(add_omi(shapes, JsonAt(extensions, {kOmiShapeExtension, "shape"}), false));
  return add_omi(JsonAt(file, {"extensions", kOmiColliderExtension, "colliders"}),
                 JsonAt(extensions, {kOmiColliderExtension, "collider"}), false);
}

}  // namespace

absl::Status CheckRequiredExtensions(const nlohmann::json& file) {
  constexpr std::array kRead = {
      kDracoExtension,       kMeshoptExtension,     kInstancingExtension, "KHR_mesh_quantization",
      kVisibilityExtension,  kOmiBodyExtension,     kOmiShapeExtension,   kOmiColliderExtension,
      kKhronosBodyExtension, kKhronosShapeExtension};
  // Parts of the names of extensions that do not change the geometry of the scene at rest.
  constexpr std::array kHarmless = {
      "_material",     "_texture",       "_light",       "_technique",     "_audio",
      "_animation",    "_xmp",           "_metadata",    "_features",      "_interactivity",
      "_hoverability", "_selectability", "_single_root", "_physics_joint", "_physics_gravity",
      "_environment",  "MSFT_lod"};
  for (const nlohmann::json& entry : JsonAt(file, {"extensionsRequired"})) {
    const auto name = entry.get<std::string>();
    const auto is_in_name = [&](const char* part) { return absl::StrContains(name, part); };
    if (std::ranges::count(kRead, name) == 0 && std::ranges::none_of(kHarmless, is_in_name))
      return BadInput("it needs the extension %s, which cannot be read; export without it", name);
  }
  return absl::OkStatus();
}

absl::Status ReadNodeExtensions(const nlohmann::json& file, GltfDocument& document) {
  for (const nlohmann::json& node : JsonAt(file, {"nodes"})) {
    GltfNodeTraits& traits = document.node_traits.emplace_back();
    const nlohmann::json& extensions = JsonAt(node, {"extensions"});
    if (extensions.is_null()) continue;
    const nlohmann::json& visible = JsonAt(extensions, {kVisibilityExtension, "visible"});
    traits.is_hidden = !visible.is_null() && !visible.get<bool>();
    RETURN_IF_ERROR(Within(NameOfNode(node.value("name", ""), document.node_traits.size() - 1),
                           ReadPhysics(file, extensions, traits)));
  }
  return absl::OkStatus();
}

}  // namespace enfilade
