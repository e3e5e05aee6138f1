// Notices when a call has changed anything that outlasts it, other than `state`.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <lua.h>

namespace enfilade {

// A hash of all that can be reached from each global and from each local that a function holds on
// to, under names such as "the local 'count'". It is only good for comparing within one Lua state.
using Fingerprint = std::map<std::string, uint64_t>;

Fingerprint TakeFingerprint(lua_State* lua, int globals);

}  // namespace enfilade
