// Goes through a table in the order of its keys, where Lua's own order depends on their hashes.
#pragma once

#include <lua.h>

namespace enfilade {

// A Lua function that gives a table's keys as a sorted list.
int ListKeys(lua_State* lua);

// Lua's `next`. As there, a traversal may change or clear fields, and may not add any.
int NextInOrder(lua_State* lua);

// `next` caches the sorted keys of the tables that it is going through. This drops them, so that no
// call of a script finds those of an earlier call.
void ForgetTraversals(lua_State* lua);

}  // namespace enfilade
