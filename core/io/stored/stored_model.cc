#include "core/io/stored/stored_model.h"

#include <filesystem>

#include "core/base/status.h"
#include "core/defs/load.h"
#include "core/defs/schema/coordinates.h"
#include "core/level/bake/bake.h"
#include "core/sim/state.h"

namespace enfilade {

v1::StoredMatch StoreMatch(const Model& model, const Provenance& provenance) {
  v1::StoredMatch stored;
  stored.set_simulation_version(kSimulationVersion);
  stored.set_input(std::filesystem::path(provenance.input).filename());
  stored.set_skirmish(provenance.is_skirmish);
  *stored.mutable_definitions() = StoreDefinitions(model.rules);
  return stored;
}

v1::StoredLevel StoreLevel(const Level& level) {
  v1::StoredLevel stored;
  stored.set_bake_version(kBakeVersion);
  stored.set_baked(SerializeLevel(level));
  for (const Vec3 vertex : level.mesh().vertices) {
    for (const float coordinate : {vertex.x, vertex.y, vertex.z}) stored.add_vertices(coordinate);
  }
  for (const auto& triangle : level.mesh().triangles)
    stored.mutable_triangles()->Add(triangle.begin(), triangle.end());
  for (const Surface surface : level.mesh().surfaces)
    stored.mutable_surfaces()->push_back(static_cast<char>(surface));
  if (level.mesh().origin != glm::dvec3(0))
    *stored.mutable_origin() = Shifted(v1::Vec3(), level.mesh().origin);
  stored.set_agent_radius(level.settings().agent_radius);
  stored.set_cell_size(level.settings().cell_size);
  return stored;
}

absl::StatusOr<std::shared_ptr<const Level>> RestoreLevel(const v1::StoredLevel& stored,
                                                          const Rules& rules, Executor& executor) {
  if (CanReadBake(stored.bake_version())) return DeserializeLevel(stored.baked());
  Mesh mesh{.origin = {stored.origin().x(), stored.origin().y(), stored.origin().z()}};
  for (const char surface : stored.surfaces())
    mesh.surfaces.push_back(static_cast<Surface>(surface));
  const auto& vertices = stored.vertices();
  const auto& corners = stored.triangles();
  for (int i = 0; i + 2 < vertices.size(); i += 3)
    mesh.vertices.emplace_back(vertices[i], vertices[i + 1], vertices[i + 2]);
  for (int i = 0; i + 2 < corners.size(); i += 3)
    mesh.triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
  if (std::ranges::any_of(corners, [&](uint32_t corner) { return corner >= mesh.vertices.size(); }))
    return BadInput("its level is malformed");
  return BakeLevel(std::move(mesh), {stored.agent_radius(), stored.cell_size()}, executor, nullptr,
                   rules.blocker_boxes);
}

}  // namespace enfilade
