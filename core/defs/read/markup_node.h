// A node of a level file, as the level's reader hands it to the scenario's.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/vec.h"

namespace enfilade {

// The key among a node's `extras` that says what the node is.
inline constexpr const char* kMarkupKey = "enfilade";

// Positions and sizes are in metres, in the level's own coordinates.
struct MarkupNode {
  std::string file;
  std::string name;
  std::string kind;  // Such as "spawn". Empty for a node that others may only point at.
  std::map<std::string, std::string> fields;  // Its other extras: a string as it is, or else JSON.
  std::vector<size_t> children;               // Places in the list that holds this node.

  glm::dvec3 position{0};
  double facing_degrees = 0;

  // The upright box round its mesh, or else round a cube of 2 m that is placed as the node is. For
  // a volume, such as a blocker or a zone, the mesh is all that is under the node.
  glm::dvec3 base{0};
  glm::dvec3 size{0};
  double box_facing_degrees = 0;
  bool has_mesh = false;
  bool is_scaled = false;
};

}  // namespace enfilade
