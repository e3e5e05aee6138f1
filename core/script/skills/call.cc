#include "core/script/skills/call.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <absl/strings/str_format.h>

#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/script/lua/tables.h"

namespace enfilade {
namespace {

constexpr std::array kAxes = {"x", "y", "z"};

glm::dvec3 OriginOf(lua_State* lua) { return CallOf(lua).soldier.context.level.mesh().origin; }

bool HasField(lua_State* lua, int table, const char* name) {
  const bool has = lua_getfield(lua, table, name) != LUA_TNIL;
  lua_pop(lua, 1);
  return has;
}

}  // namespace

void PushPoint(lua_State* lua, Vec3 point) {
  const glm::dvec3 written = glm::dvec3(point) + OriginOf(lua);
  lua_createtable(lua, 0, kAxes.size());
  for (int axis = 0; axis < 3; ++axis) {
    lua_pushnumber(lua, written[axis]);
    lua_setfield(lua, -2, kAxes.at(axis));
  }
}

Vec3 PointAt(lua_State* lua, int index, const char* what) {
  constexpr double kFarthestMeters = 1e5;
  const int top = lua_gettop(lua);
  lua_pushvalue(lua, index);
  if (lua_istable(lua, -1) && HasField(lua, -1, "position")) lua_getfield(lua, -1, "position");
  glm::dvec3 point = -OriginOf(lua);
  for (int axis = 0; axis < 3; ++axis) {
    const int table = lua_gettop(lua);
    const bool found =
        lua_istable(lua, table) && (lua_getfield(lua, table, kAxes.at(axis)) == LUA_TNUMBER ||
                                    lua_rawgeti(lua, table, axis + 1) == LUA_TNUMBER);
    if (!found) Raise(lua, absl::StrFormat("%s: expected a point, {x, y, z} or a contact", what));
    point[axis] += lua_tonumber(lua, -1);
    if (!(std::abs(point[axis]) < kFarthestMeters))
      Raise(lua, absl::StrFormat("%s: the point holds NaN, or is far outside the level", what));
    lua_settop(lua, table);
  }
  lua_settop(lua, top);
  return Vec3(point);
}

std::vector<Vec3> PointsAt(lua_State* lua, int index, const char* what) {
  constexpr size_t kMostPoints = 32;
  index = lua_absindex(lua, index);
  if (lua_isnil(lua, index)) return {};
  if (!lua_istable(lua, index) || HasField(lua, index, "position") || HasField(lua, index, "x"))
    return {PointAt(lua, index, what)};
  std::vector<Vec3> points;
  for (lua_Integer i = 1; lua_rawgeti(lua, index, i) != LUA_TNIL; ++i, lua_pop(lua, 1)) {
    if (points.size() == kMostPoints)
      Raise(lua, absl::StrFormat("%s: the limit is %d points", what, kMostPoints));
    if (i == 1 && lua_type(lua, -1) == LUA_TNUMBER) {
      points = {PointAt(lua, index, what)};
      break;
    }
    points.push_back(PointAt(lua, -1, what));
  }
  lua_pop(lua, 1);
  return points;
}

void PushContact(lua_State* lua, const Contact& contact) {
  const Soldier& soldier = CallOf(lua).soldier;
  const auto set_number = [&](const char* name, double number) {
    PushNumber(lua, number);
    lua_setfield(lua, -2, name);
  };
  const auto set_truth = [&](const char* name, bool truth) {
    lua_pushboolean(lua, static_cast<int>(truth));
    lua_setfield(lua, -2, name);
  };
  lua_createtable(lua, 0, 8);
  PushPoint(lua, contact.position);
  lua_setfield(lua, -2, "position");
  lua_pushstring(lua, NameOf(contact.source).data());  // NOLINT(bugprone-suspicious-*): a literal.
  lua_setfield(lua, -2, "source");
  set_number("track", contact.track);
  set_number("age", soldier.SecondsSince(contact.tick));
  set_number("uncertainty",
             UncertaintyMeters(contact, soldier.archetype.vision, soldier.rate(), soldier.now()));
  set_truth("visible", contact.visible);
  set_truth("aiming", contact.appearance.aiming);
  set_truth("is_player", contact.appearance.is_player);
}

Track TrackAt(lua_State* lua, int index) {
  if (!lua_istable(lua, index)) return kNoTrack;
  lua_getfield(lua, index, "track");
  const auto track = static_cast<Track>(lua_tointeger(lua, -1));
  lua_pop(lua, 1);
  return track;
}

float NumberAt(lua_State* lua, int index, const char* what, float least, float most) {
  const double number = lua_tonumber(lua, index);
  const bool in_range = number >= least && number <= most;  // False for a NaN.
  if (lua_type(lua, index) != LUA_TNUMBER || !in_range)
    Raise(lua, absl::StrFormat("%s: expected a number from %g to %g", what, least, most));
  return static_cast<float>(number);
}

void CheckKeys(lua_State* lua, int table, const char* what, const std::vector<std::string>& keys) {
  if (lua_isnoneornil(lua, table)) return;
  if (!lua_istable(lua, table)) Raise(lua, absl::StrFormat("%s: expected a table of fields", what));
  for (const TableKey& key : SortedKeys(lua, table)) {
    const auto* name = std::get_if<std::string>(&key);
    if (name == nullptr) Raise(lua, absl::StrFormat("%s: expected fields with names", what));
    if (std::ranges::count(keys, *name) == 0)
      Raise(lua, absl::StrFormat("%s: there is no field %s%s", what, Quoted(*name),
                                 Suggestion(*name, keys)));
  }
}

std::string TextAt(lua_State* lua, int index, const char* what) {
  constexpr size_t kLongestTextBytes = 1000;
  if (lua_type(lua, index) != LUA_TSTRING || lua_rawlen(lua, index) > kLongestTextBytes)
    Raise(lua,
          absl::StrFormat("%s: expected a string of at most %d bytes", what, kLongestTextBytes));
  return DecodeText(StringAt(lua, index));
}

}  // namespace enfilade
