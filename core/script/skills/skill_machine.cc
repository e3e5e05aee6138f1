#include "core/script/skills/skill_machine.h"

#include <algorithm>

#include <lauxlib.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/script/lua/tables.h"
#include "core/script/skills/me.h"
#include "enfilade/v1/commands.pb.h"
#include "enfilade/v1/queries.pb.h"

namespace enfilade {
namespace {

constexpr std::array kHookNames = {"enter", "resume", "update", "exit"};  // In the order of Hook.

bool IsForMissions(const std::string& name) {
  return name == "on" || name == "timer" || name == "state" ||
         v1::Command::descriptor()->FindFieldByName(name) != nullptr ||
         v1::Query::descriptor()->FindFieldByName(name) != nullptr;
}

int RefuseChange(lua_State* lua) {
  Raise(lua, "this table cannot be changed; keep it in `memory`");
}

// Puts the table on top of the stack behind a value that can only be read. So the check after each
// call need not look inside it.
void MakeReadOnly(lua_State* lua) {
  lua_newuserdatauv(lua, 0, 0);
  lua_newtable(lua);
  lua_rotate(lua, -3, -1);
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, RefuseChange);
  lua_setfield(lua, -2, "__newindex");
  lua_setmetatable(lua, -2);
}

// What the library's `print` calls, with a name and a table that has the text.
int Print(lua_State* lua) {
  constexpr int kInstructionsForPrint = 10'000;
  if (ContextOf(lua).skill == nullptr)
    Raise(lua, "print needs a match, and the script is only loading");
  ChargeInstructions(lua, kInstructionsForPrint);
  lua_getfield(lua, 2, "text");
  CallOf(lua).printed.push_back(TextAt(lua, -1, "print"));
  return 0;
}

}  // namespace

absl::Status SkillMachine::Load(const SkillRules& rules) {
  context_.saved_table = "memory";
  context_.is_for_missions = IsForMissions;
  return Machine::Load(rules.script.value(), [&] { AddNames(rules); }, [&] { FindFunctions(); });
}

// The globals are a copy of the library, which keeps its `emit` to itself.
void SkillMachine::AddNames(const SkillRules& rules) {
  const int library = lua_gettop(lua_);
  lua_newtable(lua_);
  for (const std::string& name : NamesIn(lua_, library)) {
    if (lua_getfield(lua_, library, name.c_str()) == LUA_TTABLE) MakeReadOnly(lua_);
    lua_setfield(lua_, -2, name.c_str());
  }
  lua_pushcfunction(lua_, Print);
  lua_setfield(lua_, library, "emit");
  lua_newtable(lua_);
  lua_setfield(lua_, -2, "skill");

  PushMe(lua_);
  me_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
  lua_newtable(lua_);
  for (const auto& [name, value] : rules.params) {
    if (const auto* truth = std::get_if<bool>(&value))
      lua_pushboolean(lua_, static_cast<int>(*truth));
    if (const auto* number = std::get_if<double>(&value)) PushNumber(lua_, *number);
    if (const auto* text = std::get_if<std::string>(&value)) lua_pushstring(lua_, text->c_str());
    lua_setfield(lua_, -2, name.c_str());
  }
  MakeReadOnly(lua_);
  params_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
}

void SkillMachine::FindFunctions() {
  std::vector<std::string> known(kHookNames.begin(), kHookNames.end());
  known.emplace_back("wants");
  PushGlobals();
  if (lua_getfield(lua_, -1, "skill") != LUA_TTABLE) Raise(lua_, "'skill' must stay a table");
  const std::vector<std::string> names = NamesIn(lua_, -1);
  for (const std::string& name : names) {
    if (lua_getfield(lua_, -1, name.c_str()) != LUA_TFUNCTION)
      Raise(lua_, "skill." + name + " must be a function");
    context_.line = LineOfFunction();
    const auto place = std::ranges::find(known, name) - known.begin();
    if (place == std::ssize(known))
      Raise(lua_, "a skill has no function " + Quoted(name) + Suggestion(name, known));
    if (place < std::ssize(has_hook_)) has_hook_.at(place) = true;
    lua_pop(lua_, 1);
  }
  if (std::ranges::count(names, "wants") == 0) Raise(lua_, "skill.wants is not defined");
}

void SkillMachine::Call(const char* function, SkillCall& call) {
  const Soldier& soldier = call.soldier;
  // Each function of each skill has dice of its own.
  const uint64_t roller =
      uint64_t{soldier.self.slot} << 32 | call.memory.skill << 16 | function[0] << 8 | function[1];
  context_.dice = &dice_.emplace(soldier.context.seed, roller, soldier.now(), Purpose("skill"));
  context_.skill = &call;
  PushSavedTable(lua_, call.memory.table);
  const int memory = lua_gettop(lua_);
  PushGlobals();
  lua_getfield(lua_, -1, "skill");
  lua_getfield(lua_, -1, function);
  lua_replace(lua_, memory + 1);
  lua_settop(lua_, memory + 1);
  context_.line = function_line_ = LineOfFunction();
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, me_);
  lua_pushvalue(lua_, memory);
  lua_rawgeti(lua_, LUA_REGISTRYINDEX, params_);
  RunLimited(3, 2);
  context_.line = function_line_;
}

absl::Status SkillMachine::AskWants(SkillCall& call) {
  return Protected([&] {
    Call("wants", call);
    call.memory.urge = NumberAt(lua_, -2, "the urge that skill.wants returns", 0, 1);
    call.memory.reason = TextAt(lua_, -1, "the reason that skill.wants returns after its urge");
    if (SaveTable(lua_, -3, "memory") != call.memory.table)
      Raise(lua_, "skill.wants may have no effect, so it cannot change `memory`");
  });
}

absl::Status SkillMachine::RunHook(Hook hook, SkillCall& call) {
  return Protected([&] {
    Call(kHookNames.at(static_cast<int>(hook)), call);
    call.memory.table = SaveTable(lua_, -3, "memory");
  });
}

}  // namespace enfilade
