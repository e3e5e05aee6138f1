#include "core/script/lua/patterns.h"

#include <algorithm>

#include <lauxlib.h>

#include "core/script/lua/context.h"
#include "core/script/lua/limits.h"
#include "core/script/lua/pattern_cost.h"

namespace enfilade {
namespace {

constexpr int64_t kPatternStepsInInstruction = 2;

std::string_view TextArgument(lua_State* lua, int index) {
  size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

// The text, the pattern, and where to start, which counts from the end if it is negative.
PatternSearch SearchOfArguments(lua_State* lua, bool takes_start) {
  PatternSearch search{TextArgument(lua, 1), TextArgument(lua, 2)};
  const lua_Integer start = takes_start ? luaL_optinteger(lua, 3, 1) : 1;
  search.start = start < 0 ? std::max<lua_Integer>(std::ssize(search.text) + start, 0)
                           : std::max<lua_Integer>(start, 1) - 1;
  return search;
}

// Lua's function is the upvalue.
int CallOriginal(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

int ChargeAndSearch(lua_State* lua, const PatternSearch& search) {
  const int64_t left = kMostInstructionsInCall - ContextOf(lua).instructions;
  const int64_t steps = CountPatternSteps(search, (left + 1) * kPatternStepsInInstruction);
  ChargeInstructions(lua, steps / kPatternStepsInInstruction);
  return CallOriginal(lua);
}

int FindPattern(lua_State* lua) {
  const PatternSearch search = SearchOfArguments(lua, true);
  const bool is_plain = lua_toboolean(lua, 4) != 0 ||
                        search.pattern.find_first_of("^$*+?.([%-") == std::string_view::npos;
  if (!is_plain) return ChargeAndSearch(lua, search);
  // Plain text is compared many bytes at a time, as far as the first match.
  const int results = CallOriginal(lua);
  const int64_t reached = results == 2 ? lua_tointeger(lua, -1) : std::ssize(search.text);
  const int64_t passed = reached - std::min<int64_t>(reached, static_cast<int64_t>(search.start));
  ChargeInstructions(lua, passed * (1 + std::ssize(search.pattern) / 64) / 16);
  return results;
}

int MatchPattern(lua_State* lua) { return ChargeAndSearch(lua, SearchOfArguments(lua, true)); }

// The whole loop is paid for at its start.
int MatchEachPattern(lua_State* lua) {
  PatternSearch search = SearchOfArguments(lua, true);
  search.most_matches = LUA_MAXINTEGER;
  search.can_anchor = false;
  return ChargeAndSearch(lua, search);
}

int ReplacePattern(lua_State* lua) {
  PatternSearch search = SearchOfArguments(lua, false);
  search.most_matches = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  return ChargeAndSearch(lua, search);
}

}  // namespace

void ChargeForPatterns(lua_State* lua) {
  const std::initializer_list<luaL_Reg> functions = {{"find", FindPattern},
                                                     {"match", MatchPattern},
                                                     {"gmatch", MatchEachPattern},
                                                     {"gsub", ReplacePattern}};
  for (const luaL_Reg& function : functions) {
    lua_getfield(lua, -1, function.name);
    lua_pushcclosure(lua, function.func, 1);
    lua_setfield(lua, -2, function.name);
  }
}

}  // namespace enfilade
