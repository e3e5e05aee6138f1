// From the resolved scenario message to the plain structs that the tick reads.
#pragma once

#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// The scenario must have passed every check. A fault can still come from applying a spawn's
// overrides to its archetype. The mode, objectives, skills, script, damage cells and hash are left
// to the caller.
Rules CompileRules(const v1::Scenario& scenario, Faults& faults);

}  // namespace enfilade
