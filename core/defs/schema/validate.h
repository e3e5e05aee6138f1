// Checks any definition message against the rules in its field options.
#pragma once

#include <set>
#include <string>

#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"

namespace enfilade {

// The value of `weapon_skill` that leaves a character unarmed.
inline constexpr std::string_view kNoWeaponSkill = "none";

// Checks what is set: bounds, choices, and names, which must be keys of the maps in `root`. Run it
// before `extends` is resolved, so that a fault is reported once and where it was written.
// Returns the path of every entry that something names.
std::set<std::string> CheckValues(const Message& root, Faults& faults);

// Checks what only a resolved message can show: required fields, and ranges with min above max.
void CheckComplete(const Message& message, const std::string& path, Faults& faults);

// Names go into logs, CSV and JSON, so they are short and on one line.
void CheckName(const std::string& name, const std::string& path, Faults& faults);

}  // namespace enfilade
