#include "core/script/context.h"

#include <cstdlib>

#include "core/script/sandbox.h"

namespace enfilade {
namespace {

constexpr int kInstructionsBetweenChecks = 100;
constexpr int kDeepestCall = 100;
constexpr size_t kMostBytesInCall = 32 << 20;
constexpr size_t kLongestStringBytes = (64 << 10) + 64;  // With Lua's own header.

void* Allocate(void* shared, void* block, size_t old_size, size_t size) {
  if (size == 0) {
    std::free(block);
    return nullptr;
  }
  ScriptContext& context = *static_cast<ScriptContext*>(shared);
  // For a new block, Lua gives its type in place of a size.
  const size_t had = block == nullptr ? 0 : old_size;
  if (context.limited && size > had) {
    context.allocated_bytes += size - had;
    if (block == nullptr && old_size == LUA_TSTRING && size > kLongestStringBytes) {
      context.exceeded = "out of memory: a string may have 64 KB";
      return nullptr;
    }
    if (context.allocated_bytes > kMostBytesInCall) {
      context.exceeded = "out of memory: a call may allocate 32 MB";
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
    if (context.host != nullptr) return;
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
  context.instructions += instructions;
  if (context.exceeded.empty() && context.instructions > Sandbox::kMostInstructionsInCall)
    context.exceeded =
        "it ran for too long, as an endless loop does: a call may take a million instructions";
  if (!context.exceeded.empty()) Raise(lua, context.exceeded);
}

lua_State* NewLimitedState(ScriptContext& context) { return lua_newstate(Allocate, &context); }

void BeginLimits(lua_State* lua) {
  ScriptContext& context = ContextOf(lua);
  context.limited = true;
  context.instructions = 0;
  context.allocated_bytes = 0;
  context.exceeded.clear();
  lua_sethook(lua, OnHook, LUA_MASKCOUNT | LUA_MASKLINE, kInstructionsBetweenChecks);
}

}  // namespace enfilade
