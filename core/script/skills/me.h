// `me`: a soldier as its skill in Lua knows it, and the actions that the skill can take.
#pragma once

#include <lua.h>

#include "core/mind/skills/actions.h"

namespace enfilade {

// It stands for the soldier of whichever call is running, so one serves for them all.
void PushMe(lua_State* lua);

// Does again, for this thought, what the skill's last call asked for.
void RepeatActions(const Soldier& soldier, const LuaSkillMemory& memory, Actions& act);

}  // namespace enfilade
