#include "core/script/requests.h"

#include "core/base/status.h"
#include "core/script/host.h"
#include "core/script/lua/context.h"
#include "core/script/messages.h"
#include "enfilade/v1/commands.pb.h"
#include "enfilade/v1/queries.pb.h"

namespace enfilade {
namespace {

constexpr int kInstructionsForCommand = 200;
constexpr int kInstructionsForListItem = 40;
constexpr int kInstructionsForSearch = 10'000;
constexpr int kInstructionsForPatch = 100'000;

// The kind is the function's upvalue.
const MessageField& ReadRequest(lua_State* lua, Message& request) {
  const int number = static_cast<int>(lua_tointeger(lua, lua_upvalueindex(1)));
  const MessageField& kind = *request.GetDescriptor()->FindFieldByNumber(number);
  if (ContextOf(lua).host == nullptr)
    Raise(lua,
          kind.name() + " needs a match, and the script is only loading; call it from on.start");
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

void AddRequests(lua_State* lua, const MessageType& type, lua_CFunction function) {
  for (const MessageField* kind : AllFields(type)) {
    // Only a client may send these commands.
    if (kind->name() == "join_player" || kind->name() == "set_input" ||
        kind->name() == "set_puppet")
      continue;
    lua_pushinteger(lua, kind->number());
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, kind->name().c_str());
  }
}

}  // namespace

void AddCommandsAndQueries(lua_State* lua) {
  AddRequests(lua, *v1::Command::descriptor(), CallCommand);
  AddRequests(lua, *v1::Query::descriptor(), CallQuery);
}

}  // namespace enfilade
