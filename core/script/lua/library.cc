#include "core/script/lua/library.h"

#include <map>

#include <lauxlib.h>
#include <lualib.h>

#include "core/script/lua/context.h"
#include "core/script/lua/patterns.h"
#include "core/script/lua/traversal.h"

namespace enfilade {

std::map<std::string, std::string> EmbeddedLua();  // Made by enfilade_embed.

namespace {

// The prelude builds on these.

int ChargeWork(lua_State* lua) {
  ChargeInstructions(lua, static_cast<int64_t>(std::clamp(luaL_checknumber(lua, 1), 0.0, 1e12)));
  return 0;
}

int DrawBits(lua_State* lua) {
  Random* dice = ContextOf(lua).dice;
  if (dice == nullptr)
    Raise(lua,
          "math.random needs a match, and the script is only loading; call it from a function");
  lua_pushinteger(lua, static_cast<lua_Integer>(dice->Bits() >> 11));
  return 1;
}

float FiniteArgument(lua_State* lua, int index) {
  const double number = luaL_checknumber(lua, index);
  luaL_argcheck(lua, std::abs(number) < 1e9, index, "it is too large");
  return static_cast<float>(number);
}

int SineOfDegrees(lua_State* lua) {
  lua_pushnumber(lua, SinDegrees(FiniteArgument(lua, 1)));
  return 1;
}

int AngleInDegrees(lua_State* lua) {
  lua_pushnumber(lua, Atan2Degrees(FiniteArgument(lua, 1), FiniteArgument(lua, 2)));
  return 1;
}

// The prelude has no line numbers, so that an error in it is blamed on the script's own line.
void PushPrelude(lua_State* lua) {
  const std::string text = EmbeddedLua().at("prelude.lua");
  if (luaL_loadbufferx(lua, text.data(), text.size(), "=prelude", "t") != LUA_OK) lua_error(lua);
  const std::string bytecode = BytecodeOf(lua, false);
  lua_pop(lua, 1);
  if (luaL_loadbufferx(lua, bytecode.data(), bytecode.size(), "=prelude", "b") != LUA_OK)
    lua_error(lua);
}

}  // namespace

void PushLibrary(lua_State* lua) {
  const std::initializer_list<luaL_Reg> libraries = {{LUA_GNAME, luaopen_base},
                                                     {LUA_STRLIBNAME, luaopen_string},
                                                     {LUA_MATHLIBNAME, luaopen_math},
                                                     {LUA_TABLIBNAME, luaopen_table}};
  for (const luaL_Reg& library : libraries) {
    luaL_requiref(lua, library.name, library.func, 1);
    if (library.func == luaopen_string) ChargeForPatterns(lua);
    lua_pop(lua, 1);
  }
  // An error message would look here for a function's name, in an order that depends on hashes.
  lua_pushnil(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  PushPrelude(lua);
  const std::initializer_list<lua_CFunction> natives = {ListKeys, NextInOrder,   ChargeWork,
                                                        DrawBits, SineOfDegrees, AngleInDegrees};
  for (const lua_CFunction native : natives) lua_pushcfunction(lua, native);
  lua_call(lua, static_cast<int>(natives.size()), 1);
}

std::string BytecodeOf(lua_State* lua, bool with_lines) {
  std::string bytecode;
  const auto append = [](lua_State* /*lua*/, const void* piece, size_t size, void* out) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(piece), size);
    return 0;
  };
  lua_dump(lua, append, &bytecode, with_lines ? 0 : 1);
  return bytecode;
}

}  // namespace enfilade
