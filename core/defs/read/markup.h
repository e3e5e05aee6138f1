// Turns the marked nodes of a level into a scenario's entries.
#pragma once

#include <span>

#include "core/defs/read/markup_node.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// A scenario's entry overrides the fields of a node that has its name. A scenario with no factions
// gets those that the level's spawns name, all hostile to each other.
void AddMarkup(std::span<const MarkupNode> nodes, v1::Scenario& scenario, Faults& faults);

}  // namespace enfilade
