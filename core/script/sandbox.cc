#include "core/script/sandbox.h"

#include <absl/functional/function_ref.h>
#include <absl/strings/str_cat.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/script/lua/machine.h"
#include "core/script/lua/tables.h"
#include "core/script/messages.h"
#include "core/script/requests.h"
#include "enfilade/v1/events.pb.h"

namespace enfilade {
namespace {

// What the work around a call costs, as the instructions that would take as long.
constexpr int64_t kInstructionsForCall = 300;
constexpr int64_t kInstructionsForError = 2000;
constexpr int64_t kInstructionsForLoading = 100'000;
constexpr int64_t kInstructionsForCheckedEntry = 4;
constexpr int64_t kBytesInInstruction = 32;

}  // namespace

class Sandbox::MissionMachine : public Machine {
 public:
  // The instructions of the last call, or of loading if there has been no call.
  int64_t instructions() const {
    return context_.instructions + context_.overhead +
           static_cast<int64_t>(context_.allocated_bytes) / kBytesInInstruction;
  }
  bool reached_limit() const { return !context_.exceeded.empty(); }

  absl::Status Load(const ScriptSource& source, ScriptOutline& outline) {
    const auto add_names = [&] {
      AddCommandsAndQueries(lua_);
      for (const char* name : {"on", "timer", "condition", "state"}) {
        lua_newtable(lua_);
        lua_setfield(lua_, -2, name);
      }
    };
    return Machine::Load(source, add_names, [&] {
      outline = {FunctionsOf("on"), FunctionsOf("timer"), FunctionsOf("condition"), SavedState()};
    });
  }

  absl::StatusOr<bool> Call(const ScriptCall& call, ScriptHost& host, std::string& state) {
    context_.host = &host;
    context_.dice = &host.dice();
    context_.instructions = 0;
    context_.allocated_bytes = 0;
    context_.overhead = kInstructionsForCall + std::ssize(state) / kBytesInInstruction +
                        kInstructionsForCheckedEntry * checksum_.entries;
    context_.line = function_line_ = 1;
    bool result = false;
    bool began = false;
    absl::Status ran = Protected([&] {
      PushGlobals();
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
    // After a call that reached a limit, `state` is not saved, since it may be too large.
    if (!began || !context_.exceeded.empty()) return ran;
    context_.line = function_line_;
    const absl::Status saved = Protected([&] { state = SavedState(); });
    RETURN_IF_ERROR(ran);
    RETURN_IF_ERROR(saved);
    return result;
  }

 private:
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

  std::string SavedState() {
    PushGlobals();
    lua_getfield(lua_, -1, "state");
    return SaveTable(lua_, -1);
  }

  std::vector<std::string> FunctionsOf(const std::string& table) {
    PushGlobals();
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
};

Sandbox::Sandbox(ScriptSource source)
    : source_(std::move(source)), machine_(std::make_unique<MissionMachine>()) {}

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
  // The call changed something that a save would lose, so the script is reloaded to lose it now.
  machine_ = std::make_unique<MissionMachine>();
  RETURN_IF_ERROR(machine_->Load(source_, outline_));
  instructions_ += kInstructionsForLoading + machine_->instructions();
  return result.ok() ? unchanged : result;
}

std::vector<std::string> Sandbox::FindFaults() const { return machine_->FindFaults(); }

std::vector<std::string> HandlerNames() {
  std::vector<std::string> names;
  const auto& kinds = *v1::Event::descriptor()->FindOneofByName("kind");
  for (int i = 0; i < kinds.field_count(); ++i) {
    // No script runs after match_ended, and a script_error handler could trigger itself.
    const std::string& name = kinds.field(i)->name();
    if (name != "match_ended" && name != "script_error") names.push_back(name);
  }
  return names;
}

}  // namespace enfilade
