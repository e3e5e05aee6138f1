#include "core/script/library.h"

#include <map>

#include <google/protobuf/struct.pb.h>
#include <lauxlib.h>
#include <lualib.h>

#include "core/base/status.h"
#include "core/script/lua/context.h"
#include "core/script/lua/patterns.h"
#include "core/script/lua/traversal.h"
#include "core/script/messages.h"
#include "enfilade/v1/commands.pb.h"
#include "enfilade/v1/queries.pb.h"

namespace enfilade {

std::map<std::string, std::string> EmbeddedLua();  // Made by enfilade_embed.

namespace {

constexpr int kInstructionsForCommand = 200;
constexpr int kInstructionsForListItem = 40;
constexpr int kInstructionsForSearch = 10'000;
constexpr int kInstructionsForPatch = 100'000;

ScriptHost& HostFor(lua_State* lua, const std::string& function) {
  ScriptHost* host = ContextOf(lua).host;
  if (host == nullptr)
    Raise(lua, function + " needs a match, and the script is only loading; call it from on.start");
  return *host;
}

// The kind is the function's upvalue.
const MessageField& ReadRequest(lua_State* lua, Message& request) {
  const int number = static_cast<int>(lua_tointeger(lua, lua_upvalueindex(1)));
  const MessageField& kind = *request.GetDescriptor()->FindFieldByNumber(number);
  HostFor(lua, kind.name());
  ReadArguments(lua, kind.name(), *request.GetReflection()->MutableMessage(&request, &kind));
  return kind;
}

int CallCommand(lua_State* lua) {
  v1::Command command;
  ReadRequest(lua, command);
  ChargeInstructions(lua, command.has_patch() ? kInstructionsForPatch : kInstructionsForCommand);
  if (const absl::Status status = ContextOf(lua).host->Apply(command); !status.ok())
    Raise(lua, MessageOf(status));
  return 0;
}

int CallQuery(lua_State* lua) {
  v1::Query query;
  const MessageField& kind = ReadRequest(lua, query);
  ChargeInstructions(lua,
                     query.has_path_length() ? kInstructionsForSearch : kInstructionsForCommand);
  google::protobuf::Value answer;
  if (const absl::Status status = ContextOf(lua).host->Answer(query, answer); !status.ok())
    Raise(lua, MessageOf(Within(kind.name(), status)));
  ContextOf(lua).overhead += int64_t{kInstructionsForListItem} * answer.list_value().values_size();
  PushMessage(lua, answer);
  return 1;
}

// The prelude builds on these.

int ChargeWork(lua_State* lua) {
  ChargeInstructions(lua, static_cast<int64_t>(std::clamp(luaL_checknumber(lua, 1), 0.0, 1e12)));
  return 0;
}

int DrawBits(lua_State* lua) {
  lua_pushinteger(lua, static_cast<lua_Integer>(HostFor(lua, "math.random").dice().Bits() >> 11));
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

void AddRequests(lua_State* lua, const MessageType& type, lua_CFunction function) {
  for (const MessageField* kind : AllFields(type)) {
    // These two are a client's own.
    if (kind->name() == "join_player" || kind->name() == "set_input" ||
        kind->name() == "set_puppet")
      continue;
    lua_pushinteger(lua, kind->number());
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, kind->name().c_str());
  }
}

// Without its lines, so that an error in it is put down to the script's own line.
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
  AddRequests(lua, *v1::Command::descriptor(), CallCommand);
  AddRequests(lua, *v1::Query::descriptor(), CallQuery);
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
