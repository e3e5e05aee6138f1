#include "core/script/lua/fingerprint.h"

#include <bit>
#include <set>

#include <lauxlib.h>

#include "core/base/random.h"
#include "core/script/lua/tables.h"

namespace enfilade {
namespace {

uint64_t IdentityOf(lua_State* lua, int index) {
  const uint64_t type = lua_type(lua, index);
  if (type == LUA_TBOOLEAN) return 1 + lua_toboolean(lua, index);
  if (type != LUA_TNUMBER) return MixBits(std::bit_cast<uintptr_t>(lua_topointer(lua, index)));
  if (lua_isinteger(lua, index) != 0) return MixBits(~lua_tointeger(lua, index));
  return MixBits(std::bit_cast<uint64_t>(lua_tonumber(lua, index)) + type);
}

// Hashes the key and the value on top of the stack. Sums of these hashes are the same in whatever
// order Lua gives the entries.
uint64_t HashOfEntry(lua_State* lua, uint64_t table) {
  return MixBits(MixBits(table + IdentityOf(lua, -2)) + IdentityOf(lua, -1));
}

class FingerprintTaker {
 public:
  explicit FingerprintTaker(lua_State* lua) : lua_(lua) {}

  Fingerprint Take(int globals) {
    luaL_checkstack(lua_, 16, nullptr);
    lua_newtable(lua_);
    const int changeable = lua_gettop(lua_);
    lua_Integer changeable_count = 0;
    lua_newtable(lua_);
    reached_ = lua_gettop(lua_);
    for (lua_pushnil(lua_); lua_next(lua_, globals) != 0; lua_pop(lua_, 1)) {
      if (lua_type(lua_, -2) != LUA_TSTRING || lua_iscfunction(lua_, -1) != 0) continue;
      if (const std::string name = StringAt(lua_, -2); name != "state")
        AddRoot("the global '" + name + "'");
    }
    for (lua_Integer next = 1; lua_rawgeti(lua_, reached_, next) != LUA_TNIL; ++next) {
      if (lua_type(lua_, -1) == LUA_TTABLE || AddUpvalues()) {
        lua_rawseti(lua_, changeable, ++changeable_count);
      } else {
        lua_pop(lua_, 1);
      }
    }
    lua_settop(lua_, reached_);
    lua_setfield(lua_, changeable, "reached");
    return std::move(fingerprint_);
  }

 private:
  // Adds the upvalues of the value on top of the stack. Returns whether any could change.
  bool AddUpvalues() {
    bool has_any = false;
    for (int i = 1; const char* name = lua_getupvalue(lua_, -1, i); ++i, lua_pop(lua_, 1)) {
      // The prelude's upvalues have no names, and only its iterators' counts ever change.
      const bool is_named = name[0] != '(';
      if (!is_named && lua_type(lua_, -1) != LUA_TNUMBER) continue;
      AddRoot(is_named ? std::string("the local '") + name + "'" : "an iterator");
      has_any = true;
    }
    return has_any;
  }

  // Notes a value, and queues it for a later look inside if it is a table.
  void Reach(int index, int tables, std::set<const void*>& seen_tables) {
    const void* address = lua_topointer(lua_, index);
    if (address == nullptr || lua_iscfunction(lua_, index) != 0) return;
    if (seen_.insert(address).second) {
      lua_pushvalue(lua_, index);
      lua_rawseti(lua_, reached_, std::ssize(seen_));
    }
    if (lua_type(lua_, index) == LUA_TTABLE && seen_tables.insert(address).second) {
      lua_pushvalue(lua_, index);
      lua_rawseti(lua_, tables, std::ssize(seen_tables));
    }
  }

  void AddRoot(const std::string& name) {
    uint64_t& hash = fingerprint_[name];
    hash += IdentityOf(lua_, -1);
    std::set<const void*> seen;
    lua_newtable(lua_);
    const int tables = lua_gettop(lua_);
    Reach(-2, tables, seen);
    for (lua_Integer next = 1; lua_rawgeti(lua_, tables, next) != LUA_TNIL;
         ++next, lua_pop(lua_, 1)) {
      const uint64_t table = IdentityOf(lua_, -1);
      for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
        hash += HashOfEntry(lua_, table);
        Reach(-2, tables, seen);
        Reach(-1, tables, seen);
      }
    }
    lua_settop(lua_, tables - 1);
  }

  lua_State* lua_;
  int reached_ = 0;
  std::set<const void*> seen_;
  Fingerprint fingerprint_;
};

}  // namespace

Fingerprint TakeFingerprint(lua_State* lua, int globals) {
  return FingerprintTaker(lua).Take(lua_absindex(lua, globals));
}

Checksum TakeChecksum(lua_State* lua, int list) {
  list = lua_absindex(lua, list);
  Checksum sum;
  for (lua_Integer next = 1; lua_rawgeti(lua, list, next) != LUA_TNIL; ++next, lua_pop(lua, 1)) {
    const uint64_t owner = MixBits(next);
    if (lua_type(lua, -1) == LUA_TTABLE) {
      for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1), ++sum.entries)
        sum.hash += HashOfEntry(lua, owner);
    }
    for (int i = 1; lua_getupvalue(lua, -1, i) != nullptr; ++i, lua_pop(lua, 1), ++sum.entries)
      sum.hash += MixBits(MixBits(owner + i) + IdentityOf(lua, -1));
  }
  lua_pop(lua, 1);
  return sum;
}

}  // namespace enfilade
