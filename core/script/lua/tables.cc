#include "core/script/lua/tables.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <absl/strings/str_cat.h>
#include <lauxlib.h>

#include "core/base/serial/wire.h"
#include "core/script/lua/context.h"

namespace enfilade {
namespace {

constexpr size_t kMostStateBytes = 1 << 20;
constexpr size_t kDeepestState = 32;
constexpr int kInstructionsForSavedValue = 15;  // To save it, and to load it for the next call.

// A saved table is its keys and values in turn, in protobuf's wire format, tagged by type. Saves
// hold these numbers.
enum SavedType : uint32_t {
  kSavedBoolean = 1,
  kSavedInteger,
  kSavedNumber,
  kSavedString,
  kSavedTable
};

std::string PathStep(const TableKey& key) {
  if (const auto* name = std::get_if<std::string>(&key)) return "." + *name;
  const auto* number = std::get_if<lua_Integer>(&key);
  return number != nullptr ? absl::StrCat("[", *number, "]") : "[...]";
}

class TableSaver {
 public:
  TableSaver(lua_State* lua, const char* name) : lua_(lua), name_(name) {}

  void SaveEntries(int table) {
    const void* identity = lua_topointer(lua_, table);
    if (std::ranges::count(open_, identity) > 0) Refuse("holds a table that it is inside of");
    if (open_.size() == kDeepestState) Refuse("is nested more than 32 deep");
    luaL_checkstack(lua_, 4, nullptr);
    open_.push_back(identity);
    for (const TableKey& key : SortedKeys(lua_, table)) {
      path_.push_back(&key);
      PushKey(lua_, key);
      SaveTop();
      lua_rawget(lua_, table);
      SaveTop();
      lua_pop(lua_, 1);
      path_.pop_back();
    }
    open_.pop_back();
  }

  std::string Take() { return writer_.Take(); }

 private:
  [[noreturn]] void Refuse(const std::string& fault) const {
    std::string path = name_;
    for (const TableKey* key : path_) path += PathStep(*key);
    Raise(lua_, path + " " + fault + ", so it cannot be saved");
  }

  void SaveTop() {
    constexpr size_t kValueBytes = 10;
    const int type = lua_type(lua_, -1);
    bytes_ += kValueBytes + (type == LUA_TSTRING ? lua_rawlen(lua_, -1) : 0);
    ContextOf(lua_).overhead += kInstructionsForSavedValue;
    if (bytes_ > kMostStateBytes)
      Raise(lua_, absl::StrCat("out of memory: ", name_, " may hold 1 MB"));
    if (type == LUA_TBOOLEAN) {
      writer_.Number(kSavedBoolean, WireType::kVarint, lua_toboolean(lua_, -1));
    } else if (lua_isinteger(lua_, -1) != 0) {
      writer_.Number(kSavedInteger, WireType::kVarint, lua_tointeger(lua_, -1));
    } else if (type == LUA_TNUMBER) {
      if (std::isnan(lua_tonumber(lua_, -1))) Refuse("is NaN");
      writer_.Number(kSavedNumber, WireType::kFixed64,
                     std::bit_cast<uint64_t>(lua_tonumber(lua_, -1)));
    } else if (type == LUA_TSTRING) {
      writer_.Bytes(kSavedString, StringAt(lua_, -1));
    } else if (type == LUA_TTABLE) {
      const size_t opened = writer_.Open(kSavedTable);
      SaveEntries(lua_gettop(lua_));
      writer_.Close(opened);
    } else {
      Refuse(std::string("is a ") + lua_typename(lua_, type));
    }
  }

  lua_State* lua_;
  const char* name_;
  WireWriter writer_;
  size_t bytes_ = 0;
  std::vector<const void*> open_;
  std::vector<const TableKey*> path_;
};

void PushSavedEntries(lua_State* lua, std::string_view bytes, size_t depth);

void PushSavedValue(lua_State* lua, std::string_view& bytes, size_t depth) {
  const std::optional<WireField> field = ReadWireField(bytes);
  switch (field && depth <= kDeepestState ? field->tag : 0) {
    case kSavedBoolean:
      return lua_pushboolean(lua, static_cast<int>(field->bits));
    case kSavedInteger:
      return lua_pushinteger(lua, static_cast<lua_Integer>(field->bits));
    case kSavedNumber:
      return lua_pushnumber(lua, std::bit_cast<double>(field->bits));
    case kSavedString:
      lua_pushlstring(lua, field->bytes.data(), field->bytes.size());
      return;
    case kSavedTable:
      return PushSavedEntries(lua, field->bytes, depth + 1);
    default:
      Raise(lua, "the saved state is damaged");
  }
}

void PushSavedEntries(lua_State* lua, std::string_view bytes, size_t depth) {
  luaL_checkstack(lua, 4, nullptr);
  lua_newtable(lua);
  while (!bytes.empty()) {
    PushSavedValue(lua, bytes, depth);
    PushSavedValue(lua, bytes, depth);
    lua_rawset(lua, -3);
  }
}

}  // namespace

std::string StringAt(lua_State* lua, int index) {
  size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

TableKey KeyAt(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type == LUA_TSTRING) return StringAt(lua, index);
  if (type == LUA_TBOOLEAN) return lua_toboolean(lua, index) != 0;
  if (type != LUA_TNUMBER)
    Raise(lua, "a table's keys must be numbers, strings or booleans, which have an order");
  int is_whole = 0;
  const lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
  return is_whole != 0 ? TableKey(whole) : TableKey(lua_tonumber(lua, index));
}

std::vector<TableKey> SortedKeys(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  std::vector<TableKey> keys;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) keys.push_back(KeyAt(lua, -2));
  std::ranges::sort(keys);
  return keys;
}

void PushKey(lua_State* lua, const TableKey& key) {
  if (const auto* whole = std::get_if<lua_Integer>(&key)) {
    lua_pushinteger(lua, *whole);
  } else if (const auto* number = std::get_if<lua_Number>(&key)) {
    lua_pushnumber(lua, *number);
  } else if (const auto* text = std::get_if<std::string>(&key)) {
    lua_pushlstring(lua, text->data(), text->size());
  } else {
    lua_pushboolean(lua, static_cast<int>(std::get<bool>(key)));
  }
}

std::string SaveTable(lua_State* lua, int table, const char* name) {
  if (lua_type(lua, table) != LUA_TTABLE) Raise(lua, "state must be a table");
  TableSaver saver(lua, name);
  saver.SaveEntries(lua_absindex(lua, table));
  return saver.Take();
}

void PushSavedTable(lua_State* lua, std::string_view bytes) { PushSavedEntries(lua, bytes, 0); }

std::vector<std::string> NamesIn(lua_State* lua, int table) {
  std::vector<std::string> names;
  for (const TableKey& key : SortedKeys(lua, table)) {
    if (const auto* name = std::get_if<std::string>(&key)) names.push_back(*name);
  }
  return names;
}

void PushNumber(lua_State* lua, double number) {
  constexpr double kLargestExact = 9e15;
  if (number == std::floor(number) && std::abs(number) < kLargestExact) {
    lua_pushinteger(lua, static_cast<lua_Integer>(number));
  } else {
    lua_pushnumber(lua, number);
  }
}

}  // namespace enfilade
