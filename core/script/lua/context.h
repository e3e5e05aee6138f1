// What the C++ functions of one Lua state share.
#pragma once

#include <set>
#include <string>

#include <lua.h>

#include "core/base/random.h"

namespace enfilade {

class ScriptHost;
struct SkillCall;

struct ScriptContext {
  std::string file;
  // For errors: the table that is saved, and the names that this kind of script may not use.
  std::string saved_table = "state";
  bool (*is_for_missions)(const std::string& name) = [](const std::string&) { return false; };
  lua_State* lua = nullptr;
  Random* dice = nullptr;           // Null while the script loads.
  ScriptHost* host = nullptr;       // Set for the mission's script.
  SkillCall* skill = nullptr;       // Set for a skill's script.
  int line = 0;                     // The script's line that an error is blamed on.
  std::set<int> functions_of_load;  // First lines of the functions that ran during loading.

  // The limits and counts of the present call. Allocations are added up and never taken off, so
  // that whether a limit is reached does not depend on the collector.
  bool limited = false;
  int64_t instructions = 0;
  int64_t overhead = 0;  // Work around the call, in instructions. Only the tick's limit counts it.
  size_t allocated_bytes = 0;
  std::string exceeded;  // The limit that was reached, if any.
};

inline ScriptContext& ContextOf(lua_State* lua) {
  void* context = nullptr;
  lua_getallocf(lua, &context);
  return *static_cast<ScriptContext*>(context);
}

// Lua's C++ build throws, so destructors run.
[[noreturn]] void Raise(lua_State* lua, const std::string& message);

// Counts work that was done for the script in C++.
void ChargeInstructions(lua_State* lua, int64_t instructions);

// Counts memory that is about to be allocated for the script.
void ChargeBytes(lua_State* lua, size_t bytes);

// Sets `line` to the innermost one of the script itself that is running, if there is one.
void NoteLine(lua_State* lua);

// A state whose time and memory are capped while `context.limited` is set.
lua_State* NewLimitedState(ScriptContext& context);

// Resets the counts of instructions and memory.
void BeginLimits(lua_State* lua);

}  // namespace enfilade
