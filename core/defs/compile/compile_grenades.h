// A scenario's grenades and foliage, checked and as plain structs.
#pragma once

#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}  // namespace v1

void CheckGrenades(const v1::Scenario& scenario, Faults& faults);

// `rules` must have its rate already.
void CompileGrenades(const v1::Scenario& scenario, Rules& rules);

}  // namespace enfilade
