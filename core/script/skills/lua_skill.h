// A skill that is written in Lua. docs/lua-skills.md is its manual.
#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/mind/skills/skill.h"

namespace enfilade {

// Fails if the script does not load. Otherwise it gives the faults that reading it shows.
absl::StatusOr<std::vector<std::string>> ReadLuaSkill(const SkillRules& rules);

// The script must load. It runs in a Lua state of each worker's own.
SkillPointer MakeLuaSkill(SkillId id, const SkillRules& rules);

}  // namespace enfilade
