// Collects what a reader finds, in the level's units and axes, and enforces the limits.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/level/import/conventions.h"
#include "core/level/import/double_sided.h"
#include "core/level/import/import.h"
#include "core/level/import/name_rules.h"

namespace enfilade {

// Enough for the most triangles that a level may have, as text.
inline constexpr size_t kLargestLevelFileBytes = size_t{2} << 30;

// What the names of an object, and of those above it, say of its faces.
struct ObjectNaming {
  Treatment ruled = Treatment::kSolid;  // By a scenario's rules, or by markup.
  Convention convention = Convention::kNone;
  std::string name;  // The one that follows the convention; or else the object's own.
  bool is_hidden = false;
};

// Whether a triangle counts towards the number and the bounds that the author is shown.
enum class Reported : uint8_t { kYes, kNo };

class MeshSink {
 public:
  explicit MeshSink(const ImportOptions& options);

  const ImportOptions& options() const { return options_; }
  const ImportedMesh& imported() const { return imported_; }
  const std::vector<Vec3>& vertices() const { return imported_.mesh.vertices; }

  void BeginFile(const LevelFile& file) { file_is_walkable_ = file.is_walkable; }

  // An error if the level cannot have this many more.
  absl::Status CheckRoomFor(int64_t triangles, int64_t vertices) const;

  // A point or a direction of the file, in metres with Y up.
  glm::dvec3 InMeters(glm::dvec3 vector) const;

  // The treatment that the scenario's rules give this name, ignoring engine conventions.
  Treatment RuleFor(const std::string& name) { return rules_.Match(name); }
  // The treatment of faces that are about to be added. Notes any convention that it follows.
  Treatment TreatmentOf(const ObjectNaming& object, const std::string& material);

  absl::Status AddVertex(glm::dvec3 position);
  // The corners are indices of vertices that have been added.
  absl::Status AddTriangle(std::array<uint32_t, 3> corners, Treatment treatment,
                           Reported reported = Reported::kYes);
  // Notes that the triangles from `triangle` to the last are one double-sided object.
  void NoteDoubleSidedSince(size_t triangle) {
    double_sided_.push_back({triangle, imported_.mesh.triangles.size()});
  }
  void AddNode(MarkupNode node) { imported_.nodes.push_back(std::move(node)); }
  void Warn(std::string warning) { imported_.warnings.push_back(std::move(warning)); }

  absl::StatusOr<ImportedMesh> Finish() &&;

 private:
  const ImportOptions& options_;
  NameRules rules_;
  ConventionNotes notes_;
  bool file_is_walkable_ = false;
  int64_t triangles_added_ = 0;
  std::vector<TriangleRun> double_sided_;
  ImportedMesh imported_;
};

}  // namespace enfilade
