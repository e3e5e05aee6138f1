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

// Also pushes a list of the tables and functions that could change. While the list is kept, none of
// them can be collected, so no new value can take the address of an old one.
Fingerprint TakeFingerprint(lua_State* lua, int globals);

struct Checksum {
  uint64_t hash = 0;
  int64_t entries = 0;
};

// A checksum of the list that TakeFingerprint pushed. It allocates nothing, and so is much quicker
// than a fingerprint, but cannot say what has changed.
Checksum TakeChecksum(lua_State* lua, int list);

}  // namespace enfilade
