// One call of a skill's function, and the values that pass between it and C++.
#pragma once

#include <string>
#include <vector>

#include <lua.h>

#include "core/mind/skills/actions.h"
#include "core/script/lua/context.h"

namespace enfilade {

struct SkillCall {
  const Soldier& soldier;
  Actions* act;  // Null in `wants`, which may have no effect.
  LuaSkillMemory& memory;
  std::vector<std::string> printed;
};

inline SkillCall& CallOf(lua_State* lua) { return *ContextOf(lua).skill; }

// A script's points are in the level's own coordinates, as its scenario's are.
void PushPoint(lua_State* lua, Vec3 point);

// Takes {x = 1, y = 0, z = 2}, {1, 0, 2}, or anything that has a `position`, such as a contact.
Vec3 PointAt(lua_State* lua, int index, const char* what);

// The same, or a list of them.
std::vector<Vec3> PointsAt(lua_State* lua, int index, const char* what);

void PushContact(lua_State* lua, const Contact& contact);

// kNoTrack unless the value is a contact that has been identified.
Track TrackAt(lua_State* lua, int index);

float NumberAt(lua_State* lua, int index, const char* what, float least, float most);

// Raises an error on a key of that table, or nil, that is not one of these.
void CheckKeys(lua_State* lua, int table, const char* what, const std::vector<std::string>& keys);

// Text that is safe to put in a message.
std::string TextAt(lua_State* lua, int index, const char* what);

}  // namespace enfilade
