#include "core/script/lua/machine.h"

#include <algorithm>
#include <array>

#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>
#include <lauxlib.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/script/lua/bytecode.h"
#include "core/script/lua/library.h"
#include "core/script/lua/tables.h"
#include "core/script/lua/traversal.h"

namespace enfilade {
namespace {

// Lua names only the first byte of a character that a word processor or a web page put in.
const char* HintForSyntaxError(std::string_view message) {
  if (message.ends_with("'<\\194>'")) return "; if that is a no-break space, type a plain one";
  if (message.ends_with("'<\\226>'"))
    return "; if that is a curly quote or a dash, type a plain one";
  return "";
}

// The script's _ENV is an empty table in front of the real globals, so that every use comes here.
constexpr const char* kGlobalsKey = "globals";

// All that loading made, and that no call may change.
constexpr const char* kConstantsKey = "constants";

std::string UnknownNameFault(const ScriptContext& context, const std::string& name,
                             const std::vector<std::string>& globals) {
  constexpr std::array kWithheld = {
      "os",     "io",        "debug",          "package",      "require",      "load",   "loadfile",
      "dofile", "coroutine", "collectgarbage", "setmetatable", "getmetatable", "rawset", "rawget",
      "rawlen", "rawequal",  "warn",           "_VERSION",     "xpcall",       "utf8",   "_G"};
  if (std::ranges::count(kWithheld, name) > 0)
    return Quoted(name) + " is not available to a script";
  if (context.is_for_missions(name))
    return Quoted(name) +
           " is for the mission's script; a skill knows and does only what `me` offers";
  return "unknown name " + Quoted(name) + Suggestion(name, globals);
}

std::string OutsideStateFault(const ScriptContext& context, const std::string& what) {
  return what + " is changed after loading, and would not be saved; keep it in `" +
         context.saved_table + "`";
}

int GetGlobal(lua_State* lua) {
  const char* name = luaL_checkstring(lua, 2);
  lua_getfield(lua, LUA_REGISTRYINDEX, kGlobalsKey);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, -2) == LUA_TNIL)
    Raise(lua, UnknownNameFault(ContextOf(lua), name, NamesIn(lua, -2)));
  return 1;
}

int SetGlobal(lua_State* lua) {
  const std::string name = luaL_checkstring(lua, 2);
  if (ContextOf(lua).dice != nullptr && (name != "state" || ContextOf(lua).host == nullptr))
    Raise(lua, OutsideStateFault(ContextOf(lua), "the global " + Quoted(name)));
  lua_getfield(lua, LUA_REGISTRYINDEX, kGlobalsKey);
  lua_pushvalue(lua, 3);
  lua_setfield(lua, -2, name.c_str());
  return 0;
}

// The handler of errors.
int NoteLineOfError(lua_State* lua) {
  NoteLine(lua);
  return 1;
}

int RunProtected(lua_State* lua) {
  const auto& work = *static_cast<absl::FunctionRef<void()>*>(lua_touserdata(lua, 1));
  work();
  return 0;
}

}  // namespace

Machine::~Machine() {
  lua_close(lua_);
  freelocale(locale_);
}

void Machine::PushGlobals() { lua_getfield(lua_, LUA_REGISTRYINDEX, kGlobalsKey); }

absl::Status Machine::Load(const ScriptSource& source, absl::FunctionRef<void()> add_names,
                           absl::FunctionRef<void()> inspect) {
  context_.file = source.file;
  context_.line = 1;
  return Protected([&] {
    PushLibrary(lua_);
    add_names();
    lua_setfield(lua_, LUA_REGISTRYINDEX, kGlobalsKey);
    const std::string chunk = "=" + source.file;
    if (luaL_loadbufferx(lua_, source.text.data(), source.text.size(), chunk.c_str(), "t") !=
        LUA_OK) {
      lua_pushstring(lua_, HintForSyntaxError(lua_tostring(lua_, -1)));
      lua_concat(lua_, 2);
      lua_error(lua_);
    }
    bytecode_ = BytecodeOf(lua_, true);
    PushEnvironment();
    lua_setupvalue(lua_, -2, 1);
    RunLimited(0);

    inspect();
    PushGlobals();
    globals_ = NamesIn(lua_, -1);
    fingerprint_ = TakeFingerprint(lua_, -1);
    checksum_ = TakeChecksum(lua_, -1);
    lua_setfield(lua_, LUA_REGISTRYINDEX, kConstantsKey);
  });
}

absl::Status Machine::CheckUnchanged() {
  context_.line = function_line_;
  return Protected([&] {
    lua_getfield(lua_, LUA_REGISTRYINDEX, kConstantsKey);
    if (TakeChecksum(lua_, -1).hash == checksum_.hash) return;
    PushGlobals();
    for (const auto& [name, hash] : TakeFingerprint(lua_, -1)) {
      const auto before = fingerprint_.find(name);
      if (before == fingerprint_.end() || before->second != hash)
        Raise(lua_, OutsideStateFault(context_, name));
    }
    Raise(lua_, OutsideStateFault(context_, "a local"));
  });
}

std::vector<std::string> Machine::FindFaults() const {
  std::vector<std::string> faults;
  for (const NameUse& use : FindNameUses(bytecode_)) {
    // A function that ran while loading may have been building constants.
    if (context_.functions_of_load.contains(use.function_line)) continue;
    std::string fault;
    if (use.changes && !(use.is_global && use.name == context_.saved_table)) {
      fault = OutsideStateFault(context_,
                                (use.is_global ? "the global " : "the local ") + Quoted(use.name));
    } else if (use.is_global && !std::ranges::binary_search(globals_, use.name)) {
      fault = UnknownNameFault(context_, use.name, globals_);
    }
    if (fault.empty()) continue;
    fault = absl::StrCat(context_.file, ":", use.line, ": ", fault);
    if (std::ranges::count(faults, fault) == 0) faults.push_back(fault);
  }
  return faults;
}

absl::Status Machine::Protected(absl::FunctionRef<void()> work) {
  context_.exceeded.clear();
  lua_pushcfunction(lua_, NoteLineOfError);
  lua_pushcfunction(lua_, RunProtected);
  lua_pushlightuserdata(lua_, &work);
  // Lua compares strings and writes numbers by the thread's locale, which a game may have set.
  const locale_t outer_locale = uselocale(locale_);
  const int code = lua_pcall(lua_, 1, 0, 1);
  uselocale(outer_locale);
  context_.limited = false;
  absl::Status status = code == LUA_OK ? absl::OkStatus() : BadInput("%s", LocatedError());
  lua_settop(lua_, 0);
  return status;
}

std::string Machine::LocatedError() const {
  constexpr size_t kLongestError = 1000;
  std::string text =
      lua_type(lua_, -1) == LUA_TSTRING ? StringAt(lua_, -1) : "error was called without a string";
  if (!context_.exceeded.empty()) text = context_.exceeded;
  text = DecodeText(std::string(absl::StripPrefix(text.substr(0, kLongestError), "?:-1: ")));
  return text.starts_with(context_.file + ":")
             ? text
             : absl::StrCat(context_.file, ":", context_.line, ": ", text);
}

void Machine::RunLimited(int arguments, int results) {
  ForgetTraversals(lua_);
  BeginLimits(lua_);
  lua_call(lua_, arguments, results);
  context_.limited = false;
}

void Machine::PushEnvironment() {
  lua_newtable(lua_);
  lua_newtable(lua_);
  lua_pushcfunction(lua_, GetGlobal);
  lua_setfield(lua_, -2, "__index");
  lua_pushcfunction(lua_, SetGlobal);
  lua_setfield(lua_, -2, "__newindex");
  lua_setmetatable(lua_, -2);
}

int Machine::LineOfFunction() {
  lua_Debug record;
  lua_pushvalue(lua_, -1);
  lua_getinfo(lua_, ">S", &record);
  return std::max(record.linedefined, 1);
}

}  // namespace enfilade
