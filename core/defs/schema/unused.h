// Finds the entries that a scenario defines and never uses.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"

namespace enfilade {

// Whether the entries of a section, such as "doors", have an effect though nothing names them.
bool WorksUnnamed(std::string_view section);

// The path of every entry of every section, such as "zones.plaza".
std::set<std::string> EntryPaths(const Message& scenario);

// A complaint for each entry that is not among `used`, is not the kind that works without being
// named, and is not in quotes anywhere in `script`.
std::vector<std::string> FindUnusedEntries(const Message& scenario,
                                           const std::set<std::string>& used,
                                           std::string_view script, const Faults& faults);

}  // namespace enfilade
