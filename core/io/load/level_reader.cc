#include "core/io/load/level_reader.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "content/levels/built_in_levels.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/io/load/content_files.h"

namespace enfilade {
namespace {

ImportOptions ImportOptionsOf(const v1::LevelSource& source) {
  const auto names = [](const v1::NameList& list) {
    return std::vector<std::string>(list.names().begin(), list.names().end());
  };
  ImportOptions options{.scale = source.scale(),
                        .up = source.up() == "z" ? UpAxis::kZ : UpAxis::kY,
                        .flip_faces = source.flip_faces(),
                        .ignore = names(source.ignore()),
                        .block_movement_only = names(source.block_movement_only()),
                        .block_sight_only = names(source.block_sight_only())};
  if (source.has_origin())
    options.origin = glm::dvec3(source.origin().x(), source.origin().y(), source.origin().z());
  return options;
}

absl::StatusOr<ImportedMesh> BuiltInMesh(const v1::LevelSource& source) {
  std::optional<Mesh> mesh = BuiltInLevel(source.file());
  if (!mesh) {
    return absl::NotFoundError("there is no built-in level '" + source.file() + "'" +
                               Suggestion(source.file(), BuiltInLevelNames()));
  }
  if (source.up() != "y") return BadInput("%s: a built-in level always has Y up", source.file());
  if (source.has_files() || source.has_walkable() || source.has_ignore() || source.has_origin() ||
      source.has_block_movement_only() || source.has_block_sight_only() || source.flip_faces()) {
    return BadInput("%s: a built-in level takes only scale, agent_radius and cell_size",
                    source.file());
  }
  ImportedMesh built{.triangles_read = static_cast<int64_t>(mesh->triangles.size())};
  for (Vec3& vertex : mesh->vertices) {
    vertex *= static_cast<float>(source.scale());
    built.bounds.Grow(vertex);
  }
  built.mesh = *std::move(mesh);
  return built;
}

absl::StatusOr<ImportedMesh> MeshOf(const v1::LevelSource& source, const LoadRequest& request) {
  std::vector<LevelFile> parts;
  if (!source.file().empty()) {
    if (!std::filesystem::path(source.file()).has_extension()) return BuiltInMesh(source);
    parts.push_back({source.file()});
  }
  for (const std::string& path : source.files().names()) parts.push_back({path});
  for (const std::string& path : source.walkable().names()) parts.push_back({path, true});
  return ImportLevel(ContentFiles(request.content_folder, request.on_read), parts,
                     ImportOptionsOf(source));
}

}  // namespace

LevelConsultant LevelReader::Consultant(MarkupUse use) {
  return [this, use](const v1::LevelSource& source) { return Consult(source, use); };
}

bool LevelReader::Marks(const std::string& kind) const {
  return imported_ && std::ranges::count(imported_->nodes, kind, &MarkupNode::kind) > 0;
}

absl::StatusOr<LevelFindings> LevelReader::Consult(const v1::LevelSource& source, MarkupUse use) {
  if (!imported_) {
    ASSIGN_OR_RETURN(imported_, MeshOf(source, request_));
    if (source.ignore_markup()) imported().nodes.clear();
  }
  offered_ = imported().nodes;
  for (MarkupNode& node : offered_) {
    if (use == MarkupUse::kNone || (use >= MarkupUse::kNoSpawns && node.kind.ends_with("spawn")) ||
        (use == MarkupUse::kNoSides && node.kind == "objective"))
      node.kind.clear();
  }
  return LevelFindings{imported().mesh.origin, offered_};
}

std::string NameOfLevel(const v1::LevelSource& source) {
  return source.file().empty() ? source.files().names(0) : source.file();
}

}  // namespace enfilade
