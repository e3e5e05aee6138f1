// Turns the marked nodes of a level into a scenario's entries.
#pragma once

#include <span>

#include "core/defs/read/markup_node.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// What the scenario already says under a node's name lies over what the node says. If it has no
// factions, it gets those that the level's spawns name, all hostile to each other.
void AddMarkup(std::span<const MarkupNode> nodes, v1::Scenario& scenario, Faults& faults);

}  // namespace enfilade
