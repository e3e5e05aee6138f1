// From the resolved scenario message to the plain structs that the tick reads.
#pragma once

#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// The scenario must have passed every check. A fault can still come from applying a spawn's
// overrides to its archetype. The damage cells and the hash are left empty.
Rules CompileRules(const v1::Scenario& scenario, Faults& faults);

}  // namespace enfilade
