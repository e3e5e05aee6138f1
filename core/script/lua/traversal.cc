#include "core/script/lua/traversal.h"

#include <optional>

#include <lauxlib.h>

#include "core/script/lua/context.h"
#include "core/script/lua/tables.h"

namespace enfilade {
namespace {

// In the registry: each table that is being traversed, to the list of its keys.
constexpr const char* kTraversalsKey = "traversals";
constexpr int kInstructionsForKey = 5;

// These two take the table and the previous key as the arguments of `next`, and push the next key
// or nil.

// Most callers only ask whether the table is empty, so nothing is sorted yet.
void PushFirstKey(lua_State* lua) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, kTraversalsKey);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  lua_rawset(lua, -3);

  std::optional<TableKey> least;
  int64_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1), ++count) {
    TableKey key = KeyAt(lua, -2);
    if (!least || key < *least) least = std::move(key);
  }
  ChargeInstructions(lua, count);
  least ? PushKey(lua, *least) : lua_pushnil(lua);
}

void PushFollowingKey(lua_State* lua) {
  const TableKey previous = KeyAt(lua, 2);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, kTraversalsKey);
  const int traversals = lua_gettop(lua);
  lua_pushvalue(lua, 1);
  if (lua_rawget(lua, traversals) == LUA_TNIL) {
    ListKeys(lua);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, traversals);
  }
  const int keys = lua_gettop(lua);

  // The previous key may have been cleared before the list was made, so this looks for its place.
  lua_Integer place = 1;
  for (auto end = static_cast<lua_Integer>(lua_rawlen(lua, keys)) + 1; place < end;) {
    const lua_Integer middle = (place + end) / 2;
    lua_rawgeti(lua, keys, middle);
    if (previous < KeyAt(lua, -1)) {
      end = middle;
    } else {
      place = middle + 1;
    }
    lua_pop(lua, 1);
  }
  ChargeInstructions(lua, 2 * kInstructionsForKey);
  for (; lua_rawgeti(lua, keys, place) != LUA_TNIL; ++place) {
    const bool is_cleared = lua_rawget(lua, 1) == LUA_TNIL;
    lua_pop(lua, 1);
    if (!is_cleared) break;
    ChargeInstructions(lua, 1);
  }
  lua_rawgeti(lua, keys, place);
}

}  // namespace

int ListKeys(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const std::vector<TableKey> keys = SortedKeys(lua, 1);
  ChargeInstructions(lua, kInstructionsForKey * std::ssize(keys));
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer i = 0; i < std::ssize(keys); ++i) {
    PushKey(lua, keys[i]);
    lua_rawseti(lua, -2, i + 1);
  }
  return 1;
}

int NextInOrder(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  lua_isnil(lua, 2) ? PushFirstKey(lua) : PushFollowingKey(lua);
  if (lua_isnil(lua, -1)) return 1;
  lua_pushvalue(lua, -1);
  lua_rawget(lua, 1);
  return 2;
}

void ForgetTraversals(lua_State* lua) {
  lua_pushnil(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, kTraversalsKey);
}

}  // namespace enfilade
