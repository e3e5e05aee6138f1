#include "core/script/lua/context.h"

#include <algorithm>
#include <cstdlib>

#include "core/script/lua/limits.h"

namespace enfilade {
namespace {

constexpr int kInstructionsBetweenChecks = 100;
constexpr int kDeepestCall = 100;
constexpr size_t kMostBytesInCall = 32 << 20;
constexpr size_t kLongestStringBytes = (64 << 10) + 64;  // With Lua's own header.
constexpr size_t kLongestSharedStringBytes = 80;
constexpr const char* kTooMuchMemory = "out of memory: a call may allocate 32 MB";

// `kind` is the type of a new object, and LUA_TNIL for any other block. Whether Lua needs memory
// for a short string, for its stack or to grow a table depends on its hashing and on earlier calls,
// so those are not added up. The limit on instructions bounds them.
const char* CountAllocation(ScriptContext& context, size_t kind, size_t size) {
  if (kind == LUA_TSTRING && size > kLongestStringBytes)
    return "out of memory: a string may have 64 KB";
  if (kind != LUA_TNIL && (kind != LUA_TSTRING || size > kLongestSharedStringBytes))
    context.allocated_bytes += size;
  return std::max(size, context.allocated_bytes) > kMostBytesInCall ? kTooMuchMemory : nullptr;
}

void* Allocate(void* shared, void* block, size_t old_size, size_t size) {
  if (size == 0) {
    std::free(block);
    return nullptr;
  }
  ScriptContext& context = *static_cast<ScriptContext*>(shared);
  // For a new block, Lua gives its type in place of a size.
  const size_t kind = block == nullptr ? old_size : LUA_TNIL;
  if (context.limited && (kind != LUA_TNIL || size > kMostBytesInCall)) {
    if (const char* refusal = CountAllocation(context, kind, size)) {
      context.exceeded = refusal;
      NoteLine(context.lua);  // Lua calls no handler for this kind of error.
      return nullptr;
    }
  }
  return std::realloc(block, size);
}

void OnHook(lua_State* lua, lua_Debug* record) {
  ScriptContext& context = ContextOf(lua);
  if (record->event == LUA_HOOKLINE) {
    // The prelude has no lines.
    if (record->currentline <= 0) return;
    context.line = record->currentline;
    lua_getinfo(lua, "S", record);
    context.functions_of_load.insert(record->linedefined);
    return;
  }
  if (!context.limited) return;
  if (lua_Debug caller; lua_getstack(lua, kDeepestCall, &caller) != 0)
    context.exceeded = "the recursion is too deep: calls may nest 100 deep";
  ChargeInstructions(lua, kInstructionsBetweenChecks);
}

}  // namespace

void Raise(lua_State* lua, const std::string& message) {
  lua_pushlstring(lua, message.data(), message.size());
  lua_error(lua);
  std::abort();
}

void ChargeInstructions(lua_State* lua, int64_t instructions) {
  ScriptContext& context = ContextOf(lua);
  context.instructions = std::min(context.instructions + instructions, kMostInstructionsInCall + 1);
  if (context.exceeded.empty() && context.instructions > kMostInstructionsInCall)
    context.exceeded =
        "it ran for too long, as an endless loop does: a call may take a million instructions";
  if (!context.exceeded.empty()) Raise(lua, context.exceeded);
}

void ChargeBytes(lua_State* lua, size_t bytes) {
  ScriptContext& context = ContextOf(lua);
  if (!context.limited) return;
  context.allocated_bytes += bytes;
  if (context.allocated_bytes <= kMostBytesInCall) return;
  context.exceeded = kTooMuchMemory;
  // Lua is in the middle of an instruction, where nothing may be pushed. The hook raises the error.
  lua_sethook(lua, OnHook, lua_gethookmask(lua), 1);
}

void NoteLine(lua_State* lua) {
  lua_Debug record;
  for (int level = 0; lua_getstack(lua, level, &record) != 0; ++level) {
    lua_getinfo(lua, "l", &record);
    if (record.currentline <= 0) continue;
    ContextOf(lua).line = record.currentline;
    return;
  }
}

lua_State* NewLimitedState(ScriptContext& context) {
  context.lua = lua_newstate(Allocate, &context);
  return context.lua;
}

void BeginLimits(lua_State* lua) {
  ScriptContext& context = ContextOf(lua);
  context.limited = true;
  context.instructions = 0;
  context.allocated_bytes = 0;
  context.exceeded.clear();
  // A hook on every line is slow, and only loading needs it.
  const int lines = context.dice == nullptr ? LUA_MASKLINE : 0;
  lua_sethook(lua, OnHook, LUA_MASKCOUNT | lines, kInstructionsBetweenChecks);
}

}  // namespace enfilade
