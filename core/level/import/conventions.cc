#include "core/level/import/conventions.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

namespace enfilade {
namespace {

constexpr const char* kDigits = "0123456789";

// Without the number at its end, if that follows one of `separators`.
std::string WithoutNumber(const std::string& name, std::string_view separators) {
  const size_t last = name.find_last_not_of(kDigits);
  const bool is_numbered = last != std::string::npos && last + 1 < name.size() &&
                           separators.find(name[last]) != std::string_view::npos;
  return is_numbered ? name.substr(0, last) : name;
}

// In lower case, and without what editors add to a copy: ".001", " (1)", "_01" or "2".
std::string NameOfOriginal(const std::string& name) {
  return absl::AsciiStrToLower(name.substr(0, name.find_last_not_of("0123456789._ ()") + 1));
}

// Quake's and Source's editors mark faces that a player never sees by these textures.
Convention HelperNamed(const std::string& name) {
  std::string word = NameOfOriginal(name.substr(name.find_last_of("/\\") + 1));
  if (word.starts_with("tools")) word.erase(0, 5);
  if (word == "clip" || word == "playerclip") return Convention::kClip;
  constexpr std::array kHelpers = {"trigger", "hint", "skip", "origin", "areaportal"};
  return std::ranges::count(kHelpers, word) > 0 ? Convention::kHelper : Convention::kNone;
}

bool IsHullName(const std::string& name) {
  constexpr std::array kPrefixes = {"UCX_", "UBX_", "USP_", "UCP_"};
  return std::ranges::count(kPrefixes, absl::AsciiStrToUpper(name.substr(0, 4))) > 0;
}

Convention ConventionOfName(const std::string& name) {
  const std::string original = NameOfOriginal(name);
  const size_t mark = original.find_last_of("-_$");
  const std::string suffix = mark == std::string::npos ? "" : original.substr(mark + 1);
  if (suffix == "noimp" || suffix == "occonly") return Convention::kNotImported;
  if (suffix == "navmesh") return Convention::kNavmesh;
  if (suffix == "colonly" || suffix == "convcolonly" || IsHullName(name))
    return Convention::kCollider;
  // An object named "origin" is more often the root of a whole scene than a helper.
  return original == "origin" ? Convention::kNone : HelperNamed(name);
}

// The parent, and a name that is looked for among its children.
using SiblingKey = std::pair<std::optional<size_t>, std::string>;

// "Rock_LOD2" is level 2 of "rock_".
std::optional<std::pair<SiblingKey, int>> DetailLevelOf(const LevelObject& object) {
  const std::string name = absl::AsciiStrToLower(WithoutNumber(object.name, "."));
  const size_t digits_at = name.find_last_not_of(kDigits) + 1;
  const std::string stem = name.substr(0, digits_at);
  int level = 0;
  if (!stem.ends_with("lod") || !absl::SimpleAtoi(name.substr(digits_at), &level))
    return std::nullopt;
  if (stem.size() > 3 && absl::ascii_isalpha(stem[stem.size() - 4])) return std::nullopt;
  return std::pair(SiblingKey(object.parent, stem), level);
}

void FindLowerDetail(std::span<const LevelObject> objects, std::vector<Convention>& conventions) {
  std::map<SiblingKey, int> finest;
  for (const LevelObject& object : objects) {
    if (const auto detail = DetailLevelOf(object)) {
      int& level = finest.insert(*detail).first->second;
      level = std::min(level, detail->second);
    }
  }
  for (size_t i = 0; i < objects.size(); ++i) {
    const auto detail = DetailLevelOf(objects[i]);
    if (detail && detail->second > finest.at(detail->first))
      conventions[i] = Convention::kLowerDetail;
  }
}

// UCX_Wall_01.002 is for Wall_01.002, or else is one of the hulls of Wall.002.
std::array<std::string, 2> OwnerNamesOf(const std::string& hull) {
  const std::string name = hull.substr(4);
  const std::string original = WithoutNumber(name, ".");
  return {name, WithoutNumber(original, "_") + name.substr(original.size())};
}

void PairHulls(std::span<const LevelObject> objects, std::vector<Convention>& conventions) {
  std::map<SiblingKey, std::vector<size_t>> meshes;
  for (size_t i = 0; i < objects.size(); ++i) {
    if (objects[i].has_mesh && conventions[i] == Convention::kNone)
      meshes[{objects[i].parent, objects[i].name}].push_back(i);
  }
  for (size_t i = 0; i < objects.size(); ++i) {
    const LevelObject& hull = objects[i];
    if (!hull.has_mesh || conventions[i] != Convention::kCollider || !IsHullName(hull.name))
      continue;
    for (const std::string& name : OwnerNamesOf(hull.name)) {
      // The owner is the hull's parent, or the only mesh of that name beside it.
      const bool is_parent =
          hull.parent && objects[*hull.parent].name == name && objects[*hull.parent].has_mesh;
      const auto beside = meshes.find({hull.parent, name});
      if (!is_parent && (beside == meshes.end() || beside->second.size() > 1)) continue;
      Convention& owner = conventions[is_parent ? *hull.parent : beside->second.front()];
      if (owner == Convention::kNone) owner = Convention::kHulled;
      conventions[i] = Convention::kHull;
      break;
    }
  }
}

struct ConventionMeaning {
  Treatment treatment;
  const char* note;  // Printed after the objects' names.
};

ConventionMeaning MeaningOf(Convention convention) {
  switch (convention) {
    case Convention::kHelper:
      return {Treatment::kIgnore, "left out as an editor's helper, as if under level.ignore"};
    case Convention::kClip:
      return {Treatment::kBlockMovementOnly,
              "taken as a clip brush, as if under level.block_movement_only"};
    case Convention::kNotImported:
      return {Treatment::kIgnore, "left out, as Godot leaves out -noimp and -occonly"};
    case Convention::kNavmesh:
      return {Treatment::kWalkable,
              "taken as the navmesh, as in Godot; list it under level.ignore to have one baked"};
    case Convention::kLowerDetail:
      return {Treatment::kIgnore, "left out as a lower level of detail"};
    case Convention::kHull:
      return {Treatment::kBlockMovementOnly,
              "taken as a collision hull, as in Unreal: it stops feet, and nothing else"};
    case Convention::kHulled:
      return {Treatment::kBlockShotsOnly, "stops sight and bullets, and its hull stops feet"};
    case Convention::kCollider:
      return {Treatment::kSolid,
              "taken as a solid collider; list an invisible wall under level.block_movement_only"};
    case Convention::kHidden:
      return {Treatment::kIgnore, "left out, as the file hides it"};
    case Convention::kNone:
      break;
  }
  return {Treatment::kSolid, ""};
}

}  // namespace

std::vector<Convention> ConventionsOf(std::span<const LevelObject> objects) {
  std::vector<Convention> conventions;
  conventions.reserve(objects.size());
  for (const LevelObject& object : objects) conventions.push_back(ConventionOfName(object.name));
  FindLowerDetail(objects, conventions);
  PairHulls(objects, conventions);
  return conventions;
}

Convention ConventionOfMaterial(const std::string& name) { return HelperNamed(name); }

Treatment TreatmentFor(Convention convention) { return MeaningOf(convention).treatment; }

bool HoldsForChildren(Convention convention) {
  return convention == Convention::kHelper || convention == Convention::kClip ||
         convention == Convention::kNotImported || convention == Convention::kLowerDetail;
}

std::vector<std::string> ConventionNotes::Lines() const {
  constexpr size_t kMostNamed = 5;
  std::vector<std::string> lines;
  for (const auto& [convention, names] : names_) {
    std::string& line = lines.emplace_back();
    size_t named = 0;
    for (auto name = names.begin(); name != names.end() && named < kMostNamed; ++name)
      absl::StrAppend(&line, named++ > 0 ? ", '" : "'", *name, "'");
    if (named < names.size()) absl::StrAppend(&line, " and ", names.size() - named, " more");
    absl::StrAppend(&line, ": ", MeaningOf(convention).note);
  }
  return lines;
}

}  // namespace enfilade
