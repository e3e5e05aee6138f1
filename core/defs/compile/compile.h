// From the resolved scenario message to the plain structs that the tick reads.
#pragma once

#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// The scenario has passed every check. Only a spawn's overrides can still add a fault, once they
// meet its archetype. The damage cells and the hash are left empty.
Rules CompileRules(const v1::Scenario& scenario, Faults& faults);

}  // namespace enfilade
