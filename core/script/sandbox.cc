#include "core/script/sandbox.h"

#include <clocale>

#include <absl/functional/function_ref.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>
#include <lauxlib.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/script/library.h"
#include "core/script/lua/bytecode.h"
#include "core/script/lua/context.h"
#include "core/script/lua/fingerprint.h"
#include "core/script/lua/tables.h"
#include "core/script/lua/traversal.h"
#include "core/script/messages.h"
#include "enfilade/v1/events.pb.h"

namespace enfilade {
namespace {

// What the work around a call costs, as the instructions that would take as long.
constexpr int64_t kInstructionsForCall = 300;
constexpr int64_t kInstructionsForError = 2000;
constexpr int64_t kInstructionsForLoading = 100'000;
constexpr int64_t kInstructionsForCheckedEntry = 4;
constexpr int64_t kBytesInInstruction = 32;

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

void PushGlobals(lua_State* lua) { lua_getfield(lua, LUA_REGISTRYINDEX, kGlobalsKey); }

std::vector<std::string> NamesIn(lua_State* lua, int table) {
  std::vector<std::string> names;
  for (const TableKey& key : SortedKeys(lua, table)) {
    if (const auto* name = std::get_if<std::string>(&key)) names.push_back(*name);
  }
  return names;
}

std::string UnknownNameFault(const std::string& name, const std::vector<std::string>& globals) {
  constexpr std::array kWithheld = {
      "os",     "io",        "debug",          "package",      "require",      "load",   "loadfile",
      "dofile", "coroutine", "collectgarbage", "setmetatable", "getmetatable", "rawset", "rawget",
      "rawlen", "rawequal",  "warn",           "_VERSION",     "xpcall",       "utf8",   "_G"};
  if (std::ranges::count(kWithheld, name) > 0)
    return Quoted(name) + " is not available to a script";
  return "unknown name " + Quoted(name) + Suggestion(name, globals);
}

std::string OutsideStateFault(const std::string& what) {
  return what + " is changed after loading, and would not be saved; keep it in `state`";
}

int GetGlobal(lua_State* lua) {
  const char* name = luaL_checkstring(lua, 2);
  PushGlobals(lua);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, -2) == LUA_TNIL) Raise(lua, UnknownNameFault(name, NamesIn(lua, -2)));
  return 1;
}

int SetGlobal(lua_State* lua) {
  const std::string name = luaL_checkstring(lua, 2);
  if (ContextOf(lua).host != nullptr && name != "state")
    Raise(lua, OutsideStateFault("the global " + Quoted(name)));
  PushGlobals(lua);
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

// One Lua state, with the script loaded.
class Sandbox::Machine {
 public:
  Machine() : lua_(NewLimitedState(context_)) {}
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine() {
    lua_close(lua_);
    freelocale(locale_);
  }

  // Of loading, or else of the last call.
  int64_t instructions() const {
    return context_.instructions + context_.overhead +
           static_cast<int64_t>(context_.allocated_bytes) / kBytesInInstruction;
  }
  bool reached_limit() const { return !context_.exceeded.empty(); }

  absl::Status Load(const ScriptSource& source, ScriptOutline& outline) {
    context_.file = source.file;
    context_.line = 1;
    return Protected([&] {
      PushLibrary(lua_);
      for (const char* name : {"on", "timer", "condition", "state"}) {
        lua_newtable(lua_);
        lua_setfield(lua_, -2, name);
      }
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

      outline = {FunctionsOf("on"), FunctionsOf("timer"), FunctionsOf("condition"), SavedState()};
      PushGlobals(lua_);
      globals_ = NamesIn(lua_, -1);
      fingerprint_ = TakeFingerprint(lua_, -1);
      checksum_ = TakeChecksum(lua_, -1);
      lua_setfield(lua_, LUA_REGISTRYINDEX, kConstantsKey);
    });
  }

  absl::StatusOr<bool> Call(const ScriptCall& call, ScriptHost& host, std::string& state) {
    context_.host = &host;
    context_.instructions = 0;
    context_.allocated_bytes = 0;
    context_.overhead = kInstructionsForCall + std::ssize(state) / kBytesInInstruction +
                        kInstructionsForCheckedEntry * checksum_.entries;
    context_.line = function_line_ = 1;
    bool result = false;
    bool began = false;
    absl::Status ran = Protected([&] {
      PushGlobals(lua_);
      PushSavedTable(lua_, state);
      lua_setfield(lua_, -2, "state");
      lua_getfield(lua_, -1, call.table);
      if (lua_getfield(lua_, -1, call.function.c_str()) != LUA_TFUNCTION)
        Raise(lua_, absl::StrCat(call.table, ".", call.function, " is not defined"));
      context_.line = function_line_ = LineOfFunction();
      began = true;
      RunLimited(PushArguments(call));
      result = lua_toboolean(lua_, -1) != 0;
    });
    // A call that was out of memory may have left too much to be worth the try.
    if (!began || !context_.exceeded.empty()) return ran;
    context_.line = function_line_;
    const absl::Status saved = Protected([&] { state = SavedState(); });
    RETURN_IF_ERROR(ran);
    RETURN_IF_ERROR(saved);
    return result;
  }

  // An error if the last call changed anything but `state`.
  absl::Status CheckUnchanged() {
    context_.line = function_line_;
    return Protected([&] {
      lua_getfield(lua_, LUA_REGISTRYINDEX, kConstantsKey);
      if (TakeChecksum(lua_, -1).hash == checksum_.hash) return;
      PushGlobals(lua_);
      for (const auto& [name, hash] : TakeFingerprint(lua_, -1)) {
        const auto before = fingerprint_.find(name);
        if (before == fingerprint_.end() || before->second != hash)
          Raise(lua_, OutsideStateFault(name));
      }
      Raise(lua_, OutsideStateFault("a local"));
    });
  }

  std::vector<std::string> FindFaults() const {
    std::vector<std::string> faults;
    for (const NameUse& use : FindNameUses(bytecode_)) {
      // A function that ran while loading may have been building constants.
      if (context_.functions_of_load.contains(use.function_line)) continue;
      std::string fault;
      if (use.changes && !(use.is_global && use.name == "state")) {
        fault =
            OutsideStateFault((use.is_global ? "the global " : "the local ") + Quoted(use.name));
      } else if (use.is_global && !std::ranges::binary_search(globals_, use.name)) {
        fault = UnknownNameFault(use.name, globals_);
      }
      if (fault.empty()) continue;
      fault = absl::StrCat(context_.file, ":", use.line, ": ", fault);
      if (std::ranges::count(faults, fault) == 0) faults.push_back(fault);
    }
    return faults;
  }

 private:
  // Every use of Lua goes through here, as any can raise an error.
  absl::Status Protected(absl::FunctionRef<void()> work) {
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

  std::string LocatedError() const {
    constexpr size_t kLongestError = 1000;
    std::string text = lua_type(lua_, -1) == LUA_TSTRING ? StringAt(lua_, -1)
                                                         : "error was called without a string";
    if (!context_.exceeded.empty()) text = context_.exceeded;
    text = DecodeText(std::string(absl::StripPrefix(text.substr(0, kLongestError), "?:-1: ")));
    return text.starts_with(context_.file + ":")
               ? text
               : absl::StrCat(context_.file, ":", context_.line, ": ", text);
  }

  // Leaves one result.
  void RunLimited(int arguments) {
    ForgetTraversals(lua_);
    BeginLimits(lua_);
    lua_call(lua_, arguments, 1);
    context_.limited = false;
  }

  void PushEnvironment() {
    lua_newtable(lua_);
    lua_newtable(lua_);
    lua_pushcfunction(lua_, GetGlobal);
    lua_setfield(lua_, -2, "__index");
    lua_pushcfunction(lua_, SetGlobal);
    lua_setfield(lua_, -2, "__newindex");
    lua_setmetatable(lua_, -2);
  }

  int PushArguments(const ScriptCall& call) {
    const int before = lua_gettop(lua_);
    if (call.actor != nullptr) lua_pushstring(lua_, call.actor->c_str());
    if (call.fields == nullptr) return lua_gettop(lua_) - before;
    if (call.fields->GetDescriptor()->file()->package() == "google.protobuf") {
      PushMessage(lua_, *call.fields);
    } else {
      for (const MessageField* field : AllFields(*call.fields->GetDescriptor()))
        PushField(lua_, *call.fields, *field);
    }
    return lua_gettop(lua_) - before;
  }

  int LineOfFunction() {
    lua_Debug record;
    lua_pushvalue(lua_, -1);
    lua_getinfo(lua_, ">S", &record);
    return std::max(record.linedefined, 1);
  }

  std::string SavedState() {
    PushGlobals(lua_);
    lua_getfield(lua_, -1, "state");
    return SaveTable(lua_, -1);
  }

  std::vector<std::string> FunctionsOf(const std::string& table) {
    PushGlobals(lua_);
    if (lua_getfield(lua_, -1, table.c_str()) != LUA_TTABLE)
      Raise(lua_, Quoted(table) + " must stay a table");
    std::vector<std::string> names = NamesIn(lua_, -1);
    const std::vector<std::string> handlers = HandlerNames();
    for (const std::string& name : names) {
      if (lua_getfield(lua_, -1, name.c_str()) != LUA_TFUNCTION)
        Raise(lua_, absl::StrCat(table, ".", name, " must be a function"));
      context_.line = LineOfFunction();
      if (table == "on" && std::ranges::count(handlers, name) == 0)
        Raise(lua_, "there is no event " + Quoted(name) + Suggestion(name, handlers));
      lua_pop(lua_, 1);
    }
    lua_pop(lua_, 2);
    return names;
  }

  ScriptContext context_;
  lua_State* lua_;
  locale_t locale_ = newlocale(LC_ALL_MASK, "C", nullptr);
  std::string bytecode_;
  std::vector<std::string> globals_;
  Fingerprint fingerprint_;
  Checksum checksum_;
  int function_line_ = 1;  // Of the last that was called.
};

Sandbox::Sandbox(ScriptSource source)
    : source_(std::move(source)), machine_(std::make_unique<Machine>()) {}

Sandbox::~Sandbox() = default;

absl::StatusOr<std::unique_ptr<Sandbox>> Sandbox::Load(const ScriptSource& source) {
  std::unique_ptr<Sandbox> sandbox(new Sandbox(source));
  RETURN_IF_ERROR(sandbox->machine_->Load(source, sandbox->outline_));
  return sandbox;
}

absl::StatusOr<bool> Sandbox::Call(const ScriptCall& call, ScriptHost& host, std::string& state) {
  absl::StatusOr<bool> result = machine_->Call(call, host, state);
  instructions_ = machine_->instructions() + (result.ok() ? 0 : kInstructionsForError);
  reached_limit_ = machine_->reached_limit();
  const absl::Status unchanged = machine_->CheckUnchanged();
  if (unchanged.ok()) return result;
  // What it kept would be lost by a save, so it is lost now.
  machine_ = std::make_unique<Machine>();
  RETURN_IF_ERROR(machine_->Load(source_, outline_));
  instructions_ += kInstructionsForLoading + machine_->instructions();
  return result.ok() ? unchanged : result;
}

std::vector<std::string> Sandbox::FindFaults() const { return machine_->FindFaults(); }

std::vector<std::string> HandlerNames() {
  std::vector<std::string> names;
  const auto& kinds = *v1::Event::descriptor()->FindOneofByName("kind");
  for (int i = 0; i < kinds.field_count(); ++i) {
    // Nothing runs after the one, and the other could feed itself.
    const std::string& name = kinds.field(i)->name();
    if (name != "match_ended" && name != "script_error") names.push_back(name);
  }
  return names;
}

}  // namespace enfilade
