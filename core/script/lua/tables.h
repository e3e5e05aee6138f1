// Lua tables in an order that does not depend on addresses or on the clock, and as bytes.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include <lua.h>

namespace enfilade {

// In the order in which `pairs` gives them: whole numbers, other numbers, strings and booleans.
using TableKey = std::variant<lua_Integer, lua_Number, std::string, bool>;

// Reading a key raises an error unless it is a number, a string or a boolean.
TableKey KeyAt(lua_State* lua, int index);
std::vector<TableKey> SortedKeys(lua_State* lua, int table);

void PushKey(lua_State* lua, const TableKey& key);

std::string StringAt(lua_State* lua, int index);

// Equal tables give equal bytes. It raises an error, which names the field, on a function, a cycle,
// NaN, or more than 1 MB.
std::string SaveTable(lua_State* lua, int table, const char* name = "state");

// Empty `bytes` give an empty table.
void PushSavedTable(lua_State* lua, std::string_view bytes);

// The table's string keys, sorted.
std::vector<std::string> NamesIn(lua_State* lua, int table);

// Whole numbers become integers.
void PushNumber(lua_State* lua, double number);

}  // namespace enfilade
