// Lua's own pattern functions, charged for the work that they do.
#pragma once

#include <lua.h>

namespace enfilade {

// Replaces `find`, `match`, `gmatch` and `gsub` in the string library, which is on top of the
// stack.
void ChargeForPatterns(lua_State* lua);

}  // namespace enfilade
