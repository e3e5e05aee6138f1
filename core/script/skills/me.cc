#include "core/script/skills/me.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <lauxlib.h>

#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "core/mind/positions/position_query.h"
#include "core/script/lua/tables.h"
#include "core/script/skills/call.h"

namespace enfilade {
namespace {

constexpr int kInstructionsForRay = 100;
constexpr int kInstructionsForBestPosition = 50'000;

// What `me` knows.

void Push(lua_State* lua, bool truth) { lua_pushboolean(lua, static_cast<int>(truth)); }
void Push(lua_State* lua, int number) { lua_pushinteger(lua, number); }
void Push(lua_State* lua, float number) { lua_pushnumber(lua, number); }
void Push(lua_State* lua, Vec3 point) { PushPoint(lua, point); }
void Push(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }
void Push(lua_State* lua, const Contact* contact) {
  contact != nullptr ? PushContact(lua, *contact) : lua_pushnil(lua);
}

void PushContacts(lua_State* lua, const Soldier& soldier) {
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const Contact& contact : soldier.mind.beliefs.contacts) {
    PushContact(lua, contact);
    lua_rawseti(lua, -2, ++count);
  }
}

void PushFriends(lua_State* lua, const Soldier& soldier) {
  constexpr float kFriendsMeters = 30;
  constexpr size_t kMostFriends = 16;
  std::vector<const Teammate*> friends;
  soldier.blackboard.ForEachNear(soldier.position(), kFriendsMeters, [&](const Teammate& teammate) {
    if (teammate.slot != soldier.self.slot) friends.push_back(&teammate);
  });
  std::ranges::sort(friends, {}, [&](const Teammate* one) {
    return std::pair(Distance(one->at.position, soldier.position()), one->slot);
  });
  lua_newtable(lua);
  for (size_t i = 0; i < std::min(friends.size(), kMostFriends); ++i) {
    lua_createtable(lua, 0, 2);
    Push(lua, friends[i]->at.position);
    lua_setfield(lua, -2, "position");
    Push(lua, friends[i]->announcement.sees_target);
    lua_setfield(lua, -2, "sees_target");
    lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
  }
}

void PushWeapon(lua_State* lua, const Soldier& soldier) {
  soldier.self.magazines.empty() ? lua_pushnil(lua)
                                 : Push(lua, std::string_view(soldier.weapon().name));
}

void PushSpareRounds(lua_State* lua, const Soldier& soldier) {
  const bool counted = !soldier.self.magazines.empty() && !soldier.magazine().endless();
  counted ? Push(lua, soldier.magazine().reserve) : lua_pushnil(lua);
}

// The nearest of those that its faction believes to be there.
void PushItems(lua_State* lua, const Soldier& soldier) {
  constexpr size_t kMostItems = 16;
  ChargeInstructions(lua, std::ssize(soldier.faction.items));
  std::vector<Item> items;
  for (const KnownItem& known : soldier.faction.items) {
    if (known.IsThere(soldier.now())) items.push_back(known.item);
  }
  std::ranges::stable_sort(
      items, {}, [&](const Item& item) { return Distance(item.position, soldier.position()); });
  const Rules& rules = soldier.context.rules;
  const auto set = [&](const char* name, auto value) {
    Push(lua, value);
    lua_setfield(lua, -2, name);
  };
  lua_newtable(lua);
  for (size_t i = 0; i < std::min(items.size(), kMostItems); ++i) {
    const Supplies supplies = rules.SuppliesOf(items[i].pickup, items[i].weapon);
    lua_newtable(lua);
    if (!items[i].dropped()) set("name", std::string_view(rules.pickups[items[i].pickup].name));
    if (supplies.weapon) set("weapon", std::string_view(rules.weapons[*supplies.weapon].name));
    set("position", items[i].position);
    set("health", supplies.health);
    set("rounds", supplies.rounds);
    set("grenades", supplies.grenades);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
  }
}

struct MeField {
  const char* name;
  void (*push)(lua_State* lua, const Soldier& me);
};

#define ENFILADE_ME(name, value)                                       \
  MeField {                                                            \
    #name, [](lua_State* lua, const Soldier& me) { Push(lua, value); } \
  }
constexpr std::array kMeFields = {
    ENFILADE_ME(name, std::string_view(*me.self.name)),
    ENFILADE_ME(health, me.self.health),
    ENFILADE_ME(max_health, me.archetype.health),
    ENFILADE_ME(position, me.position()),
    ENFILADE_ME(post, me.mind.post.at.position),
    ENFILADE_ME(facing, me.self.facing_degrees),
    ENFILADE_ME(moving, me.mind.navigator.under_way()),
    ENFILADE_ME(armed, me.armed()),
    ENFILADE_ME(rounds, me.self.rounds),
    MeField{"weapon", PushWeapon},
    MeField{"spare_rounds", PushSpareRounds},
    ENFILADE_ME(difficulty, std::string_view(me.self.difficulty->name)),
    ENFILADE_ME(reloading, me.self.reloading),
    ENFILADE_ME(suppression, me.self.suppression),
    ENFILADE_ME(pinned, me.self.pinned),
    ENFILADE_ME(target, me.target),
    ENFILADE_ME(role, NameOf(me.mind.assignment.role)),
    ENFILADE_ME(skill, std::string_view(me.context.ai.names[me.mind.arbiter.running])),
    ENFILADE_ME(time, me.SecondsSince(0)),
    ENFILADE_ME(since_hurt, me.SecondsSince(me.mind.beliefs.hurt_tick)),
    ENFILADE_ME(since_shot_at, me.SecondsSince(me.mind.beliefs.shot_at_tick)),
    MeField{"contacts", PushContacts},
    MeField{"friends", PushFriends},
    MeField{"items", PushItems}};
#undef ENFILADE_ME

// What it can ask. In each method, the first argument is `me`.

int DistanceTo(lua_State* lua) {
  Push(lua, Distance(CallOf(lua).soldier.position(), PointAt(lua, 2, "distance_to")));
  return 1;
}

int HasLineTo(lua_State* lua) {
  ChargeInstructions(lua, kInstructionsForRay);
  const Soldier& soldier = CallOf(lua).soldier;
  Push(lua,
       soldier.IsClear(soldier.self.eye, Raised(PointAt(lua, 2, "has_line_to"), kBakedHeadMeters)));
  return 1;
}

// Pushes a field of the options, which may be nil, and gives whether it is set.
bool PushOption(lua_State* lua, int options, const char* name) {
  if (lua_istable(lua, options)) return lua_getfield(lua, options, name) != LUA_TNIL;
  lua_pushnil(lua);
  return false;
}

bool IsOptionOn(lua_State* lua, int options, const char* name) {
  return PushOption(lua, options, name) && lua_toboolean(lua, -1) != 0;
}

// If any weight is given, the rest are 0.
void ReadWeights(lua_State* lua, int table, BehaviorRules& weights) {
  std::vector<std::string> names;
  for (const NamedWeight& named : NamedWeights()) names.emplace_back(named.name);
  CheckKeys(lua, table, "weights", names);
  for (size_t i = 0; i < names.size(); ++i) {
    weights.*NamedWeights()[i].weight =
        PushOption(lua, table, names[i].c_str()) ? NumberAt(lua, -1, "weights", -1e6, 1e6) : 0;
    lua_pop(lua, 1);
  }
}

int BestPosition(lua_State* lua) {
  constexpr float kUsualMeters = 15;
  constexpr float kMostMeters = 100;
  ChargeInstructions(lua, kInstructionsForBestPosition);
  lua_settop(lua, 2);
  CheckKeys(lua, 2, "best_position",
            {"near", "within", "hidden_from", "in_view_of", "crouching", "keep_away", "weights"});
  SkillCall& call = CallOf(lua);
  PositionQuery query{call.soldier.behavior, call.soldier.position(), kUsualMeters};
  if (PushOption(lua, 2, "near")) query.center = PointAt(lua, -1, "near");
  if (Distance(query.center, call.soldier.position()) > kMostMeters)
    Raise(lua, "near: the point must be within 100 m of the soldier");
  if (PushOption(lua, 2, "within"))
    query.within_meters = NumberAt(lua, -1, "within", 0, kMostMeters);
  if (PushOption(lua, 2, "hidden_from")) query.hidden_from = PointsAt(lua, -1, "hidden_from");
  if (PushOption(lua, 2, "in_view_of")) query.in_view_of = PointsAt(lua, -1, "in_view_of");
  if (PushOption(lua, 2, "keep_away"))
    query.keep_away_meters = NumberAt(lua, -1, "keep_away", 0, 1000);
  if (PushOption(lua, 2, "weights")) ReadWeights(lua, lua_gettop(lua), query.weights);
  query.crouching = IsOptionOn(lua, 2, "crouching");

  const std::optional<PositionRecord> best = FindBestPosition(call.soldier, query);
  call.memory.best.clear();
  if (!best) return 0;
  ChosenPosition& chosen = call.memory.best.emplace_back(ChosenPosition{best->position});
  for (const Term& term : best->terms) chosen.terms.push_back({std::string(term.name), term.value});
  PushPoint(lua, best->position);
  return 1;
}

// What it can do.

SkillCall& ActingCall(lua_State* lua, const char* method) {
  if (CallOf(lua).act == nullptr)
    Raise(lua, std::string("skill.wants may have no effect, so it cannot call ") + method);
  return CallOf(lua);
}

int GoToPoint(lua_State* lua) {
  const SkillCall& call = ActingCall(lua, "go_to");
  const Vec3 point = PointAt(lua, 2, "go_to");
  lua_settop(lua, 3);
  CheckKeys(lua, 3, "go_to", {"walk", "tactical", "within"});
  Journey journey{.gait = IsOptionOn(lua, 3, "walk") ? Gait::kWalk : Gait::kRun,
                  .tactical = IsOptionOn(lua, 3, "tactical")};
  if (PushOption(lua, 3, "within")) journey.arrive_meters = NumberAt(lua, -1, "within", 0.1F, 1000);
  ChargeInstructions(lua, kInstructionsForRay);
  const std::optional<NavPoint> ground = call.soldier.navmesh().Nearest(point, 2);
  const bool there =
      ground && Distance(call.soldier.position(), ground->position) <= journey.arrive_meters + 0.1F;
  if (there) {
    call.act->Halt();
  } else if (ground) {
    journey.goal = *ground;
    call.act->GoTo(journey);
  } else {
    call.act->GoNear(point, journey);
  }
  Push(lua, there);
  return 1;
}

int Stop(lua_State* lua) {
  ActingCall(lua, "stop").act->Halt();
  return 0;
}

int Claim(lua_State* lua) {
  const SkillCall& call = ActingCall(lua, "claim");
  const std::optional<NavPoint> ground =
      call.soldier.navmesh().Nearest(PointAt(lua, 2, "claim"), 2);
  const Position& held = call.soldier.mind.position;
  if (!ground) Raise(lua, "claim: the point is off the navmesh");
  if (!call.memory.claims || !held.chosen || held.at.position != ground->position)
    call.act->ClaimPosition(*ground);
  call.memory.claims = true;
  return 0;
}

int LookAtPoint(lua_State* lua) {
  HeldActions& held = ActingCall(lua, "look_at").memory.held;
  held.looks = true;
  held.look = {Raised(PointAt(lua, 2, "look_at"), kBakedEyeMeters), TrackAt(lua, 2)};
  return 0;
}

int FireAtPoint(lua_State* lua) {
  HeldActions& held = ActingCall(lua, "fire_at").memory.held;
  held.fires = true;
  held.aim = {Raised(PointAt(lua, 2, "fire_at"), kBakedHeadMeters * kChestShare), TrackAt(lua, 2)};
  return 0;
}

int AimAtContact(lua_State* lua) {
  HeldActions& held = ActingCall(lua, "aim_at").memory.held;
  held.aims = true;
  held.aim.track = TrackAt(lua, 2);
  if (held.aim.track == kNoTrack) Raise(lua, "aim_at: expected a contact that has been identified");
  return 0;
}

int Crouch(lua_State* lua) {
  ActingCall(lua, "crouch").memory.held.crouches = lua_isnone(lua, 2) || lua_toboolean(lua, 2) != 0;
  return 0;
}

int Reload(lua_State* lua) {
  ActingCall(lua, "reload").memory.held.reloads = true;
  return 0;
}

int Strike(lua_State* lua) {
  ActingCall(lua, "strike").act->Strike();
  return 0;
}

int Say(lua_State* lua) {
  constexpr int kInstructionsForLine = 100'000;
  ChargeInstructions(lua, kInstructionsForLine);
  ActingCall(lua, "say").act->Say(TextAt(lua, 2, "say"));
  return 0;
}

constexpr auto kMeMethods = std::to_array<luaL_Reg>({{"distance_to", DistanceTo},
                                                     {"has_line_to", HasLineTo},
                                                     {"best_position", BestPosition},
                                                     {"go_to", GoToPoint},
                                                     {"stop", Stop},
                                                     {"claim", Claim},
                                                     {"look_at", LookAtPoint},
                                                     {"aim_at", AimAtContact},
                                                     {"fire_at", FireAtPoint},
                                                     {"crouch", Crouch},
                                                     {"reload", Reload},
                                                     {"strike", Strike},
                                                     {"say", Say}});

// Its upvalue is the method's number.
int CallMethod(lua_State* lua) {
  const luaL_Reg& method = kMeMethods.at(lua_tointeger(lua, lua_upvalueindex(1)));
  if (lua_type(lua, 1) != LUA_TUSERDATA)
    Raise(lua, std::string("write me:") + method.name + ", with a colon");
  return method.func(lua);
}

// Its upvalue is a table that has a field's number, or a method, under each name.
int IndexMe(lua_State* lua) {
  lua_pushvalue(lua, 2);
  const int type = lua_rawget(lua, lua_upvalueindex(1));
  if (type == LUA_TNUMBER) kMeFields.at(lua_tointeger(lua, -1)).push(lua, CallOf(lua).soldier);
  if (type != LUA_TNIL) return 1;
  const std::string name = luaL_checkstring(lua, 2);
  Raise(lua, "`me` has no " + Quoted(name) + Suggestion(name, NamesIn(lua, lua_upvalueindex(1))));
}

int ChangeMe(lua_State* lua) { Raise(lua, "`me` cannot be changed; keep it in `memory`"); }

}  // namespace

void PushMe(lua_State* lua) {
  lua_newuserdatauv(lua, 0, 0);
  lua_newtable(lua);
  lua_newtable(lua);
  for (lua_Integer i = 0; i < std::ssize(kMeFields); ++i) {
    lua_pushinteger(lua, i);
    lua_setfield(lua, -2, kMeFields.at(i).name);
  }
  for (lua_Integer i = 0; i < std::ssize(kMeMethods); ++i) {
    lua_pushinteger(lua, i);
    lua_pushcclosure(lua, CallMethod, 1);
    lua_setfield(lua, -2, kMeMethods.at(i).name);
  }
  lua_pushcclosure(lua, IndexMe, 1);
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, ChangeMe);
  lua_setfield(lua, -2, "__newindex");
  lua_setmetatable(lua, -2);
}

void RepeatActions(const Soldier& soldier, const LuaSkillMemory& memory, Actions& act) {
  const HeldActions& held = memory.held;
  const Contact* aimed_at = soldier.mind.beliefs.Find(held.aim.track);
  const Contact* watched = soldier.mind.beliefs.Find(held.look.track);
  act.Crouch(held.crouches);
  if (memory.claims) act.KeepPosition();
  if (held.looks) act.LookAt(watched != nullptr ? watched->aim_point() : held.look.point);
  if (!soldier.armed()) return;
  if (held.reloads) act.Reload();
  if (held.aims && aimed_at != nullptr) act.Aim(*aimed_at);
  if (held.fires && aimed_at != nullptr) act.Engage(*aimed_at);
  if (held.fires && held.aim.track == kNoTrack) act.FireAt(held.aim.point, "firing at a place");
}

}  // namespace enfilade
