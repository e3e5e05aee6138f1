#include "core/script/messages.h"

#include <cmath>

#include <absl/strings/str_cat.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/stubs/common.h>
#include <lauxlib.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/script/host.h"
#include "core/script/lua/context.h"
#include "core/script/lua/tables.h"

namespace enfilade {
namespace {

using google::protobuf::Struct;
using google::protobuf::Value;

constexpr int kDeepestData = 16;
constexpr int kInstructionsForValue = 20;

bool IsData(const MessageField& field) { return field.message_type() == Struct::descriptor(); }

bool HoldsPoint(const MessageField& field) {
  return field.message_type() != nullptr && IsPoint(*field.message_type());
}

// Reads the value on top of the stack, and leaves it there.
class ArgumentReader {
 public:
  explicit ArgumentReader(lua_State* lua) : lua_(lua) {}

  void ReadFields(Message& message, const std::string& path) {
    if (lua_type(lua_, -1) != LUA_TTABLE) Expected("a table", path);
    const MessageType& type = *message.GetDescriptor();
    for (const TableKey& key : SortedKeys(lua_, -1)) {
      const auto* name = std::get_if<std::string>(&key);
      if (name == nullptr)
        Raise(lua_, path + ": expected a table of names and values, but found a list");
      const MessageField* field = type.FindFieldByName(*name);
      if (field == nullptr)
        Raise(lua_, path + ": unknown key " + Quoted(*name) + Suggestion(*name, FieldNames(type)));
      if (const auto* oneof = field->real_containing_oneof();
          oneof != nullptr && message.GetReflection()->HasOneof(message, oneof))
        Raise(lua_, path + ": " + Quoted(*name) + " needs a step of its own");
      lua_getfield(lua_, -1, name->c_str());
      ReadField(message, *field, path + ": " + *name);
      lua_pop(lua_, 1);
    }
  }

  void ReadField(Message& message, const MessageField& field, const std::string& path) {
    const bool one_name = field.message_type() == nullptr && lua_type(lua_, -1) == LUA_TSTRING;
    if (!field.is_repeated() || one_name) return ReadValue(message, field, path);
    if (!IsList()) Expected("a list", path);
    for (lua_Integer i = 1; lua_rawgeti(lua_, -1, i) != LUA_TNIL; ++i, lua_pop(lua_, 1))
      ReadValue(message, field, absl::StrCat(path, "[", i, "]"));
    lua_pop(lua_, 1);
  }

  // Whether it is a table of fields by name, rather than a value for this field.
  bool IsOptions(const MessageField* field) {
    if (lua_type(lua_, -1) != LUA_TTABLE) return false;
    if (field == nullptr) return true;
    if (IsData(*field)) return false;
    if (IsList()) return lua_rawlen(lua_, -1) == 0 && !field->is_repeated();
    const std::vector<TableKey> keys = SortedKeys(lua_, -1);
    return !HoldsPoint(*field) ||
           std::ranges::count(keys, TableKey("x")) + std::ranges::count(keys, TableKey("z")) == 0;
  }

 private:
  [[noreturn]] void Expected(const std::string& what, const std::string& path) const {
    const bool is_plain = lua_type(lua_, -1) == LUA_TSTRING || lua_type(lua_, -1) == LUA_TNUMBER;
    std::string found = luaL_typename(lua_, -1);
    if (is_plain) found = "the " + found + " " + Quoted(StringAt(lua_, -1));
    Raise(lua_, path + ": expected " + what + ", but found " +
                    (is_plain || found == "nil" ? "" : "a ") + found);
  }

  bool IsList() const {
    if (lua_type(lua_, -1) != LUA_TTABLE) return false;
    lua_Integer expected = 0;
    return std::ranges::all_of(SortedKeys(lua_, -1),
                               [&](const TableKey& key) { return key == TableKey(++expected); });
  }

  double Number(const std::string& path) const {
    if (lua_type(lua_, -1) != LUA_TNUMBER || !std::isfinite(lua_tonumber(lua_, -1)))
      Expected("a finite number", path);
    return lua_tonumber(lua_, -1);
  }

  std::string Text(const std::string& path) const {
    if (lua_type(lua_, -1) != LUA_TSTRING) Expected("a string", path);
    return CheckedText(StringAt(lua_, -1), path);
  }

  std::string CheckedText(std::string text, const std::string& path) const {
    if (!google::protobuf::internal::IsStructurallyValidUTF8(text))
      Raise(lua_, path + ": the string is not UTF-8");
    ChargeInstructions(lua_, static_cast<int64_t>(text.size()));
    return text;
  }

  void ReadValue(Message& message, const MessageField& field, const std::string& path) {
    ChargeInstructions(lua_, kInstructionsForValue);
    luaL_checkstack(lua_, 4, nullptr);
    const google::protobuf::Reflection& reflection = *message.GetReflection();
    if (field.message_type() != nullptr) {
      Message& inner = field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                           : *reflection.MutableMessage(&message, &field);
      if (IsData(field)) return ReadStruct(static_cast<Struct&>(inner), path, 0);
      return HoldsPoint(field) ? ReadPoint(inner, path) : ReadFields(inner, path);
    }
    if (field.cpp_type() == MessageField::CPPTYPE_STRING) {
      return field.is_repeated() ? reflection.AddString(&message, &field, Text(path))
                                 : reflection.SetString(&message, &field, Text(path));
    }
    if (field.cpp_type() == MessageField::CPPTYPE_BOOL) {
      if (lua_type(lua_, -1) != LUA_TBOOLEAN) Expected("true or false", path);
      return reflection.SetBool(&message, &field, lua_toboolean(lua_, -1) != 0);
    }
    const double number = Number(path);
    const bool is_unsigned = field.cpp_type() == MessageField::CPPTYPE_UINT32;
    const bool is_whole = is_unsigned || field.cpp_type() == MessageField::CPPTYPE_INT32;
    if (is_whole && number != std::floor(number)) Expected("a whole number", path);
    if (number < (is_unsigned ? 0 : INT32_MIN) || number > INT32_MAX)
      Expected("a number that fits", path);
    SetNumber(message, field, number);
  }

  // A name, {x, y, z}, or {x = 1, z = 2}.
  void ReadPoint(Message& point, const std::string& path) {
    const MessageType& type = *point.GetDescriptor();
    if (lua_type(lua_, -1) == LUA_TSTRING) {
      const absl::StatusOr<glm::dvec3> named = ContextOf(lua_).host->PointNamed(Text(path));
      if (!named.ok()) Raise(lua_, path + ": " + MessageOf(named.status()));
      for (int axis = 0; axis < 3; ++axis) SetNumber(point, *type.field(axis), (*named)[axis]);
      return;
    }
    if (lua_type(lua_, -1) != LUA_TTABLE || (IsList() && lua_rawlen(lua_, -1) != 3))
      Expected("a name or {x, y, z}", path);
    if (!IsList()) return ReadFields(point, path);
    for (int axis = 0; axis < 3; ++axis, lua_pop(lua_, 1)) {
      lua_rawgeti(lua_, -1, axis + 1);
      ReadValue(point, *type.field(axis), path);
    }
  }

  void ReadStruct(Struct& data, const std::string& path, int depth) {
    if (lua_type(lua_, -1) != LUA_TTABLE) Expected("a table", path);
    for (const TableKey& key : SortedKeys(lua_, -1)) {
      const auto* name = std::get_if<std::string>(&key);
      if (name == nullptr) Raise(lua_, path + ": its keys must be strings");
      PushKey(lua_, key);
      lua_rawget(lua_, -2);
      ReadData((*data.mutable_fields())[CheckedText(*name, path)], path + "." + *name, depth + 1);
      lua_pop(lua_, 1);
    }
  }

  void ReadData(Value& value, const std::string& path, int depth) {
    if (depth > kDeepestData) Raise(lua_, path + " is nested more than 16 deep");
    ChargeInstructions(lua_, kInstructionsForValue);
    luaL_checkstack(lua_, 4, nullptr);
    const int type = lua_type(lua_, -1);
    if (type == LUA_TBOOLEAN) return value.set_bool_value(lua_toboolean(lua_, -1) != 0);
    if (type == LUA_TNUMBER) return value.set_number_value(Number(path));
    if (type == LUA_TSTRING) return value.set_string_value(Text(path));
    if (type != LUA_TTABLE) Expected("plain data", path);
    if (!IsList()) return ReadStruct(*value.mutable_struct_value(), path, depth);
    google::protobuf::ListValue& list = *value.mutable_list_value();
    for (lua_Integer i = 1; lua_rawgeti(lua_, -1, i) != LUA_TNIL; ++i, lua_pop(lua_, 1))
      ReadData(*list.add_values(), absl::StrCat(path, "[", i, "]"), depth + 1);
    lua_pop(lua_, 1);
  }

  lua_State* lua_;
};

void PushText(lua_State* lua, const std::string& text) {
  lua_pushlstring(lua, text.data(), text.size());
}

void PushStruct(lua_State* lua, const Struct& data) {
  lua_newtable(lua);
  for (const std::string& key : KeysOf(data.fields())) {
    PushText(lua, key);
    PushMessage(lua, data.fields().at(key));
    lua_rawset(lua, -3);
  }
}

void PushValue(lua_State* lua, const Value& value) {
  if (value.has_bool_value()) return lua_pushboolean(lua, static_cast<int>(value.bool_value()));
  if (value.has_number_value()) return PushNumber(lua, value.number_value());
  if (value.has_string_value()) return PushText(lua, value.string_value());
  if (value.has_struct_value()) return PushStruct(lua, value.struct_value());
  if (!value.has_list_value()) return lua_pushnil(lua);
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const Value& item : value.list_value().values()) {
    PushMessage(lua, item);
    lua_rawseti(lua, -2, ++count);
  }
}

}  // namespace

void ReadArguments(lua_State* lua, const std::string& function, Message& message) {
  const MessageType& type = *message.GetDescriptor();
  const int count = lua_gettop(lua);
  ArgumentReader reader(lua);
  for (int i = 0; i < count; ++i, lua_pop(lua, 1)) {
    const MessageField* field = i < type.field_count() ? type.field(i) : nullptr;
    lua_pushvalue(lua, i + 1);
    if (i + 1 == count && reader.IsOptions(field)) {
      reader.ReadFields(message, function);
    } else if (field == nullptr) {
      Raise(lua, absl::StrCat(function, ": it takes ", type.field_count(),
                              " arguments, and was given ", count));
    } else if (!lua_isnil(lua, -1)) {
      reader.ReadField(message, *field, function + ": " + field->name());
    }
  }
}

void PushField(lua_State* lua, const Message& message, const MessageField& field) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (field.message_type() != nullptr) {
    if (!IsData(field) && !reflection.HasField(message, &field)) return lua_pushnil(lua);
    return PushMessage(lua, reflection.GetMessage(message, &field));
  }
  if (field.cpp_type() == MessageField::CPPTYPE_STRING)
    return PushText(lua, reflection.GetString(message, &field));
  if (field.cpp_type() == MessageField::CPPTYPE_BOOL)
    return lua_pushboolean(lua, static_cast<int>(reflection.GetBool(message, &field)));
  PushNumber(lua, NumberIn(message, field));
}

void PushMessage(lua_State* lua, const Message& message) {
  luaL_checkstack(lua, 4, nullptr);
  const MessageType* type = message.GetDescriptor();
  if (type == Value::descriptor()) return PushValue(lua, static_cast<const Value&>(message));
  if (type == Struct::descriptor()) return PushStruct(lua, static_cast<const Struct&>(message));
  lua_newtable(lua);
  for (const MessageField* field : AllFields(*type)) {
    PushField(lua, message, *field);
    lua_setfield(lua, -2, field->name().c_str());
  }
}

}  // namespace enfilade
