// One archetype, with everything that it names, as plain structs.
#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "core/defs/rules/rules.h"

namespace enfilade {

namespace v1 {
class Archetype;
class CombatBehavior;
class Scenario;
class TargetingParams;
}  // namespace v1

// `rules` must already have all that an archetype can name. The receiver class is left to the
// caller.
ArchetypeRules CompileArchetype(const std::string& name, const v1::Archetype& archetype,
                                const v1::Scenario& scenario, const Rules& rules);

// The place of `name` in a list of rules that is sorted by name and has it.
template <typename Named>
int IndexOfName(std::span<const Named> sorted, const std::string& name) {
  return static_cast<int>(std::ranges::lower_bound(sorted, name, {}, &Named::name) -
                          sorted.begin());
}

BehaviorRules CompileBehavior(const std::string& name, const v1::CombatBehavior& source,
                              TickRate rate);

WeaponSkillRules CompileWeaponSkill(const std::string& name, const v1::Scenario& scenario,
                                    const Rules& rules);

TargetingRules CompileTargeting(const std::string& name, const v1::TargetingParams& source,
                                TickRate rate);

}  // namespace enfilade
