// The checks on a scenario that no field option can express.
#pragma once

#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// For a resolved scenario: limits, clashing names, and values that contradict each other.
void CheckScenario(const v1::Scenario& scenario, Faults& faults);

}  // namespace enfilade
