// Fits the damage table to a scenario's weapons and classes.
#pragma once

#include <string>
#include <vector>

#include "core/defs/read/damage_table.h"
#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

// Fills `rules.damage.cells`, and adds a fault for each missing cell whose weapon and class can
// meet. Returns warnings.
std::vector<std::string> AddDamageRules(Rules& rules, const DamageTable& table, Faults& faults);

}  // namespace enfilade
