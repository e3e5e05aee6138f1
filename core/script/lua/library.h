// The names that a script starts with.
#pragma once

#include <string>

#include <lua.h>

namespace enfilade {

// Pushes a table with the safe part of Lua's library, as prelude.lua makes it.
void PushLibrary(lua_State* lua);

// The function on top of the stack, as Lua's own bytecode.
std::string BytecodeOf(lua_State* lua, bool with_lines);

}  // namespace enfilade
