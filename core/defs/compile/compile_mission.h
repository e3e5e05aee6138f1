// Triggers, markers, turrets, action packs, lines, looks and remaps, as plain structs.
#pragma once

#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// `rules` must have its rate and weapon skills already. The script is left to the caller.
MissionRules CompileMission(const v1::Scenario& scenario, const Rules& rules, Faults& faults);

}  // namespace enfilade
