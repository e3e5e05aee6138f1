// The `skills` section, and each archetype's priorities.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/defs/rules/skill_rules.h"
#include "core/defs/schema/faults.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {

// Gives the scenario an entry for each standard skill. The scenario's own values override it.
void AddStandardSkills(v1::Scenario& scenario);

// `scripts` is by path.
std::vector<SkillRules> CompileSkills(const v1::Scenario& scenario,
                                      const std::map<std::string, ScriptSource>& scripts,
                                      Faults& faults);

std::map<std::string, SkillPriority> CompilePriorities(const v1::Scenario& scenario,
                                                       const v1::Archetype& archetype);

}  // namespace enfilade
