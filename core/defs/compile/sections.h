// The parts of CompileRules. Each section of a scenario has a file of its own.
#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/defs/rules/rules.h"
#include "core/defs/schema/faults.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {

// One archetype, with everything that it names, as plain structs.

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

TargetingRules CompileTargeting(const std::string& name, const v1::TargetingParams& source,
                                TickRate rate);

// A scenario's grenades and foliage, checked and as plain structs.

void CheckGrenades(const v1::Scenario& scenario, Faults& faults);

// `rules` must have its rate already.
void CompileGrenades(const v1::Scenario& scenario, Rules& rules);

// Weapons, the skills that fire them and difficulties, as plain structs.

// It checks the pickups too.
void CheckWeapons(const v1::Scenario& scenario, Faults& faults);

// `rules` must have its grenades already.
void CompileWeapons(const v1::Scenario& scenario, Rules& rules);

// `written` is the scenario before `extends` was resolved.
void LinkWeaponsToParents(const v1::Scenario& written, Rules& rules);

// Every weapon, each after the one that it extends.
std::vector<WeaponId> ParentsFirst(const std::vector<WeaponRules>& weapons);

// Triggers, markers, turrets, action packs, lines, looks and remaps, as plain structs.

// `rules` must have its rate and weapon skills already. The script is left to the caller.
MissionRules CompileMission(const v1::Scenario& scenario, const Rules& rules, Faults& faults);

// The `skills` section, and each archetype's priorities.

// Gives the scenario an entry for each standard skill. The scenario's own values override it.
void AddStandardSkills(v1::Scenario& scenario);

// `scripts` is by path.
std::vector<SkillRules> CompileSkills(const v1::Scenario& scenario,
                                      const std::map<std::string, ScriptSource>& scripts,
                                      Faults& faults);

std::map<std::string, SkillPriority> CompilePriorities(const v1::Scenario& scenario,
                                                       const v1::Archetype& archetype);

}  // namespace enfilade
