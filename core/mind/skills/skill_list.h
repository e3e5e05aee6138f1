// Makes the skills of a scenario.
#pragma once

#include <functional>

#include "core/mind/skills/skill.h"

namespace enfilade {

// Makes the skill of that number, whose script the rules hold.
using LuaSkillMaker = std::function<SkillPointer(SkillId, const SkillRules&)>;

AiModel BuildAiModel(const Rules& rules, const Level& level, const std::vector<Link>& links,
                     Markup markup, const LuaSkillMaker& make_lua_skill);

// For rules that differ only in their values.
void ReadSkills(const Rules& rules, const LuaSkillMaker& make_lua_skill, AiModel& ai);

}  // namespace enfilade
