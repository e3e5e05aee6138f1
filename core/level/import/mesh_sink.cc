#include "core/level/import/mesh_sink.h"

#include <algorithm>

#include "core/base/status.h"

namespace enfilade {
namespace {

Surface SurfaceFor(Treatment treatment) {
  if (treatment == Treatment::kWalkable) return Surface::kWalkable;
  if (treatment == Treatment::kBlockShotsOnly) return Surface::kBlocksShots;
  if (treatment == Treatment::kBlockMovementOnly) return Surface::kBlocksMovement;
  return treatment == Treatment::kBlockSightOnly ? Surface::kBlocksSight : Surface::kSolid;
}

}  // namespace

MeshSink::MeshSink(const ImportOptions& options) : options_(options), rules_(options) {
  imported_.mesh.origin = options.origin.value_or(glm::dvec3(0));
}

absl::Status MeshSink::CheckRoomFor(int64_t triangles, int64_t vertices) const {
  if (triangles > kMaxTriangles - triangles_added_) {
    return BadInput(
        "the level has more than %d triangles, which is the limit; export its collision meshes, or "
        "decimate it",
        kMaxTriangles);
  }
  if (vertices > 3 * kMaxTriangles - std::ssize(imported_.mesh.vertices)) {
    return BadInput("the level has more than %d vertices, which is the limit", 3 * kMaxTriangles);
  }
  return absl::OkStatus();
}

glm::dvec3 MeshSink::InMeters(glm::dvec3 vector) const {
  // A quarter turn about X, which keeps the axes right-handed.
  const glm::dvec3 upright =
      options_.up == UpAxis::kZ ? glm::dvec3(vector.x, vector.z, 0 - vector.y) : vector;
  return upright * options_.scale;
}

Treatment MeshSink::TreatmentOf(const ObjectNaming& object, const std::string& material) {
  const Treatment ruled = std::max(object.ruled, RuleFor(material));
  const auto follow = [&](Convention convention, const std::string& name) {
    notes_.Add(convention, name);
    return TreatmentFor(convention);
  };
  const Treatment by_name = TreatmentFor(object.convention);
  if (ruled != Treatment::kSolid)
    return by_name > ruled ? follow(object.convention, object.name) : ruled;
  // Editors hide navmeshes, so in a navmesh file hidden objects count too.
  if (file_is_walkable_ && by_name != Treatment::kIgnore) return Treatment::kWalkable;

  const Convention of_material = ConventionOfMaterial(material);
  if (TreatmentFor(of_material) > by_name) return follow(of_material, material);
  // What is never drawn anyway, such as a collider, does its work while it is hidden.
  const bool is_drawn =
      object.convention == Convention::kNone || object.convention == Convention::kHulled;
  if (object.is_hidden && is_drawn) return follow(Convention::kHidden, object.name);
  return object.convention == Convention::kNone ? Treatment::kSolid
                                                : follow(object.convention, object.name);
}

absl::Status MeshSink::AddVertex(glm::dvec3 position) {
  RETURN_IF_ERROR(CheckRoomFor(0, 1));
  const glm::dvec3 meters = InMeters(position);
  if (!(glm::dot(meters, meters) < 1e60)) {
    return BadInput("the vertex (%g, %g, %g) is NaN, infinite or too large", position.x, position.y,
                    position.z);
  }
  imported_.mesh.vertices.emplace_back(meters - imported_.mesh.origin);
  return absl::OkStatus();
}

absl::Status MeshSink::AddTriangle(std::array<uint32_t, 3> corners, Treatment treatment,
                                   Reported reported) {
  RETURN_IF_ERROR(CheckRoomFor(1, 0));
  ++triangles_added_;
  if (reported == Reported::kYes) ++imported_.triangles_read;
  if (treatment == Treatment::kIgnore) return absl::OkStatus();
  if (reported == Reported::kYes) {
    for (const uint32_t corner : corners) imported_.bounds.Grow(vertices()[corner]);
  }
  if (options_.flip_faces) std::swap(corners[1], corners[2]);
  imported_.mesh.triangles.push_back(corners);
  imported_.mesh.surfaces.push_back(file_is_walkable_ ? Surface::kWalkable : SurfaceFor(treatment));
  return absl::OkStatus();
}

absl::StatusOr<ImportedMesh> MeshSink::Finish() && {
  Mesh& mesh = imported_.mesh;
  imported_.notes = notes_.Lines();
  if (imported_.triangles_read == 0)
    return BadInput("it has no triangles (points and lines do not count)");
  if (mesh.triangles.empty()) {
    std::string message = "it has no triangles but those that are ignored or are markup";
    for (const std::string& note : imported_.notes) message += "; " + note;
    return BadInput("%s", message);
  }
  if (std::ranges::count(mesh.surfaces, Surface::kSolid) == std::ssize(mesh.surfaces))
    mesh.surfaces = std::vector<Surface>();
  if (const int turned = options_.flip_faces ? 0 : TurnDoubleSidedUp(double_sided_, mesh);
      turned > 0) {
    Warn(
        absl::StrFormat("the floor faces down, so %d objects with double-sided materials were "
                        "turned over; recalculate their normals in your editor",
                        turned));
  }
  if (imported_.bounds.empty()) imported_.bounds = BoundsOf(mesh);
  for (std::string& warning : rules_.Warnings()) Warn(std::move(warning));
  return std::move(imported_);
}

}  // namespace enfilade
