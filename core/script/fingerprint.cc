#include "core/script/fingerprint.h"

#include <bit>
#include <set>

#include <lauxlib.h>

#include "core/base/random.h"
#include "core/script/tables.h"

namespace enfilade {
namespace {

// Sums make the result the same in whatever order Lua gives the entries.
class FingerprintTaker {
 public:
  explicit FingerprintTaker(lua_State* lua) : lua_(lua) {}

  Fingerprint Take(int globals) {
    lua_newtable(lua_);
    functions_ = lua_gettop(lua_);
    for (lua_pushnil(lua_); lua_next(lua_, globals) != 0; lua_pop(lua_, 1)) {
      if (lua_type(lua_, -2) != LUA_TSTRING || lua_iscfunction(lua_, -1) != 0) continue;
      if (const std::string name = StringAt(lua_, -2); name != "state")
        AddRoot("the global '" + name + "'");
    }
    for (lua_Integer next = 1; lua_rawgeti(lua_, functions_, next) != LUA_TNIL; ++next) {
      for (int i = 1; const char* name = lua_getupvalue(lua_, -1, i); ++i, lua_pop(lua_, 1)) {
        // The prelude's have no names, and never change.
        if (name[0] != '(') AddRoot(std::string("the local '") + name + "'");
      }
      lua_pop(lua_, 1);
    }
    lua_settop(lua_, functions_ - 1);
    return std::move(fingerprint_);
  }

 private:
  uint64_t IdentityOf(int index) const {
    const uint64_t type = lua_type(lua_, index);
    if (lua_isinteger(lua_, index) != 0) return MixBits(lua_tointeger(lua_, index));
    if (type == LUA_TNUMBER)
      return MixBits(std::bit_cast<uint64_t>(lua_tonumber(lua_, index)) + type);
    if (type == LUA_TBOOLEAN) return 1 + lua_toboolean(lua_, index);
    return MixBits(std::bit_cast<uintptr_t>(lua_topointer(lua_, index)));
  }

  // Notes the value on top of the stack for a later look inside, if it has an inside.
  void Queue(int tables, std::set<const void*>& seen_tables) {
    const bool is_table = lua_type(lua_, -1) == LUA_TTABLE;
    if (!is_table && lua_type(lua_, -1) != LUA_TFUNCTION) return;
    if (lua_iscfunction(lua_, -1) != 0) return;
    std::set<const void*>& seen = is_table ? seen_tables : seen_functions_;
    if (!seen.insert(lua_topointer(lua_, -1)).second) return;
    lua_pushvalue(lua_, -1);
    lua_rawseti(lua_, is_table ? tables : functions_, std::ssize(seen));
  }

  void AddRoot(const std::string& name) {
    luaL_checkstack(lua_, 8, nullptr);
    uint64_t& hash = fingerprint_[name];
    hash += IdentityOf(-1);
    std::set<const void*> seen;
    lua_newtable(lua_);
    const int tables = lua_gettop(lua_);
    lua_pushvalue(lua_, -2);
    Queue(tables, seen);
    lua_pop(lua_, 1);
    for (lua_Integer next = 1; lua_rawgeti(lua_, tables, next) != LUA_TNIL;
         ++next, lua_pop(lua_, 1)) {
      const uint64_t table = IdentityOf(-1);
      for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
        hash += MixBits(MixBits(table + IdentityOf(-2)) + IdentityOf(-1));
        Queue(tables, seen);
      }
    }
    lua_settop(lua_, tables - 1);
  }

  lua_State* lua_;
  int functions_ = 0;
  std::set<const void*> seen_functions_;
  Fingerprint fingerprint_;
};

}  // namespace

Fingerprint TakeFingerprint(lua_State* lua, int globals) {
  return FingerprintTaker(lua).Take(lua_absindex(lua, globals));
}

}  // namespace enfilade
