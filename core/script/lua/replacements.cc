// What Lua calls in place of those parts of itself, and of the C library, whose results can differ
// between runs or between machines. cmake/SealedLua.cmake has the linker send each use of NAME to
// __wrap_NAME, and __real_NAME is the original.
#include <cmath>
#include <cstdint>
#include <cstdio>

#include <lua.h>

#include "core/script/lua/context.h"
#include "core/script/lua/power.h"

static_assert(LUA_VERSION_NUM == 504, "the names and the layout here are those of Lua 5.4");

namespace enfilade::lua_internals {

struct Table;

struct Value {
  static constexpr uint8_t kTypeBits = 0xF;
  static constexpr uint8_t kFloatTag = LUA_TNUMBER | 1 << 4;

  lua_Number number;  // Other types keep something else here.
  uint8_t tag;
};

const Value* EntryAt(Table* table, lua_Integer index) asm("_Z11luaH_getintP5Tablex");
void RealToString(lua_State* lua, Value* value) asm("__real__Z13luaO_tostringP9lua_StateP6TValue");
void RealResize(lua_State* lua, Table* table, unsigned items,
                unsigned fields) asm("__real__Z11luaH_resizeP9lua_StateP5Tablejj");
void RealResizeList(lua_State* lua, Table* table,
                    unsigned items) asm("__real__Z16luaH_resizearrayP9lua_StateP5Tablej");

double Exponentiate(double base, double exponent) asm("__wrap_pow");
lua_Unsigned Length(Table* table) asm("__wrap__Z9luaH_getnP5Table");
void ToString(lua_State* lua, Value* value) asm("__wrap__Z13luaO_tostringP9lua_StateP6TValue");
void Resize(lua_State* lua, Table* table, unsigned items,
            unsigned fields) asm("__wrap__Z11luaH_resizeP9lua_StateP5Tablejj");
void ResizeList(lua_State* lua, Table* table,
                unsigned items) asm("__wrap__Z16luaH_resizearrayP9lua_StateP5Tablej");

// The sandbox has none of the functions that use these. Lua's static library refers to the real
// ones in a way that would keep it out of a shared library. They are aliases because ld 2.40
// crashes if debug information names a wrapped variable.
extern FILE* const kNoStream asm("lua_no_stream") = nullptr;
[[gnu::alias("lua_no_stream")]] extern FILE* const kNoInput asm("__wrap_stdin");
[[gnu::alias("lua_no_stream")]] extern FILE* const kNoOutput asm("__wrap_stdout");
[[gnu::alias("lua_no_stream")]] extern FILE* const kNoErrorOutput asm("__wrap_stderr");

// The `^` operator, also where the compiler works it out for constants.
double Exponentiate(double base, double exponent) { return Power(base, exponent); }

// The `#` operator, and every function of the library that needs a length. The answer may be any
// border: an index that has a value, where the next has none. Lua's own choice depends on how the
// table lies in memory. This one depends only on which indices have values.
lua_Unsigned Length(Table* table) {
  const auto has = [table](lua_Integer index) {
    return (EntryAt(table, index)->tag & Value::kTypeBits) != LUA_TNIL;
  };
  lua_Integer present = 0;
  lua_Integer absent = 1;
  while (has(absent)) {
    if (absent == LUA_MAXINTEGER) return absent;
    present = absent;
    absent = absent > LUA_MAXINTEGER / 2 ? LUA_MAXINTEGER : 2 * absent;
  }
  while (absent - present > 1) {
    const lua_Integer middle = present + (absent - present) / 2;
    (has(middle) ? present : absent) = middle;
  }
  return present;
}

// Whether a NaN has its sign set, and so reads "-nan", depends on the CPU and the C library.
void ToString(lua_State* lua, Value* value) {
  if (value->tag == Value::kFloatTag && std::isnan(value->number))
    value->number = std::fabs(value->number);
  RealToString(lua, value);
}

// These two make the room that a constructor or the library asks for. When a table outgrows its
// room depends on Lua's hashing, so growth is not counted; each entry costs instructions anyway.

void Resize(lua_State* lua, Table* table, unsigned items, unsigned fields) {
  ChargeBytes(lua, (size_t{items} + 2 * size_t{fields}) * sizeof(Value));
  RealResize(lua, table, items, fields);
}

void ResizeList(lua_State* lua, Table* table, unsigned items) {
  ChargeBytes(lua, items * sizeof(Value));
  RealResizeList(lua, table, items);
}

}  // namespace enfilade::lua_internals
