// The mission's commands and queries, as Lua functions.
#pragma once

#include <lua.h>

namespace enfilade {

// Adds the functions to the table on top of the stack.
void AddCommandsAndQueries(lua_State* lua);

}  // namespace enfilade
