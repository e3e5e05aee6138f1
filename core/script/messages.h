// Lua values to messages and back, by reflection.
#pragma once

#include <lua.h>

#include "core/defs/schema/schema.h"

namespace enfilade {

// The arguments of the running function are the message's fields, in the order of the .proto file.
// The last may be a table of further fields by name. It raises an error on anything else.
void ReadArguments(lua_State* lua, const std::string& function, Message& message);

// A point or a Struct becomes a table, and an unset one nil. Whole numbers become integers.
void PushField(lua_State* lua, const Message& message, const MessageField& field);

void PushMessage(lua_State* lua, const Message& message);

}  // namespace enfilade
