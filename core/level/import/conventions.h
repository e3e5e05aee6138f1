// What game engines and their editors mean by a name such as UCX_Wall, Roof-noimp or Rock_LOD2.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/level/import/treatment.h"

namespace enfilade {

enum class Convention : uint8_t {
  kNone,
  kHelper,       // Quake and Source: trigger, hint and the like.
  kClip,         // Quake and Source: an invisible wall.
  kNotImported,  // Godot: -noimp and -occonly.
  kNavmesh,      // Godot: -navmesh.
  kLowerDetail,  // Unity and Unreal: _LOD1, beside a _LOD0.
  kHull,         // Unreal: UCX_Wall, beside a Wall.
  kHulled,       // Unreal: the Wall that has a UCX_Wall beside it.
  kCollider,     // Godot's -colonly, or a hull with no visible mesh beside it.
  kHidden,       // Marked as hidden by the file, whatever its name.
};

struct LevelObject {
  std::string name;
  std::optional<size_t> parent;  // A place in the same list.
  bool has_mesh = true;
};

// One for each object. Some names have a meaning only beside a sibling of a matching name.
std::vector<Convention> ConventionsOf(std::span<const LevelObject> objects);
Convention ConventionOfMaterial(const std::string& name);

Treatment TreatmentFor(Convention convention);
bool HoldsForChildren(Convention convention);

// Tells the level's author which conventions were followed, and for what.
class ConventionNotes {
 public:
  void Add(Convention convention, const std::string& name) { names_[convention].insert(name); }

  // One line for each convention that was followed.
  std::vector<std::string> Lines() const;

 private:
  std::map<Convention, std::set<std::string>> names_;
};

}  // namespace enfilade
