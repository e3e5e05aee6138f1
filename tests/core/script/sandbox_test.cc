#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/base/status.h"
#include "tests/core/script/printed_by.h"

namespace enfilade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Sandbox, EachFaultGivesItsFileAndLineAndTheMatchCarriesOn) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"while true do end", "endless loop"},
      {"while true do pcall(function() while true do end end) end", "endless loop"},
      {"local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(60000) .. i end", "out of memory"},
      {"local s = 'x' while true do s = s .. s end", "out of memory"},
      {"pcall(string.rep, 'x', 1e9) print('caught')", "out of memory"},
      {"local function f(...) while true do local t = {...} end end f(('x'):rep(9999):byte(1, -1))",
       "out of memory"},
      {"string.rep('', 1e15)", "too long"},
      {"string.find(('a'):rep(300), 'a*a*a*a*a*a*b')", "too long"},
      {"local function f() return 1 + f() end f()", "recursion is too deep"},
      {"os.execute('true')", "'os' is not available"},
      {"load('return 1')", "'load' is not available"},
      {"set_health('guard', 'lots')",
       "set_health: health: expected a finite number, but found the string 'lots'"},
      {"set_health('guard', 1.5)", "expected a whole number"},
      {"teleport('guard', {1, 2})", "expected a name or {x, y, z}"},
      {"move_to('guard', {0, 0, 0}, {watchfull = true})", "did you mean 'watchful'?"},
      {"set_health('gaurd', 5)", "did you mean 'guard'?"},
      {"print(alive('gaurd'))", "did you mean 'guard'?"},
      {"set_helth('guard', 5)", "unknown name 'set_helth'; did you mean 'set_health'?"},
      {"after(1, 'tik')", "did you mean 'tick'?"},
      {"pairs(5)", "expected a table"},
      {"table.sort({1, 'a'})", "attempt to compare"},
      {"error({})", "without a string"},
      {"count = 1", "keep it in `state`"}};
  for (const auto& [code, cause] : faults) {
    SCOPED_TRACE(code);
    Battle battle = Battle::Scripted(
        kGuard,
        "function timer.tick() print('alive') end\nfunction on.start()\nafter(0, 'tick')\n" + code +
            "\nend");
    battle.RunSeconds(0.1);
    EXPECT_THAT(battle.ScriptErrors(),
                ElementsAre(AllOf(StartsWith("mission.lua:4: "), HasSubstr(cause))));
    EXPECT_THAT(battle.Printed(), ElementsAre("alive"));
  }
}

TEST(Sandbox, AScriptThatCannotLoadIsRefused) {
  const auto error_of = [](const std::string& lua) {
    return MessageOf(ScriptedModel(GroundWith({}), kGuard, lua).status());
  };
  EXPECT_THAT(error_of("\nfunction on.start(\n"), StartsWith("mission.lua:3: "));
  EXPECT_EQ(error_of("\nfunction on.kiled() end"),
            "mission.lua:2: there is no event 'kiled'; did you mean 'killed'?");
  EXPECT_THAT(error_of("\nwhile true do end"),
              AllOf(StartsWith("mission.lua:2: "), HasSubstr("endless")));
  EXPECT_THAT(error_of("remove('guard')"), HasSubstr("call it from on.start"));
  EXPECT_THAT(error_of("\x1bLua"), HasSubstr("binary chunk"));
}

TEST(Sandbox, OrderAndPrintingDoNotDependOnAddresses) {
  EXPECT_THAT(
      PrintedBy("for k in pairs({b = 1, a = 1, [2] = 1, [1] = 1, [true] = 1}) do print(k) end"),
      ElementsAre("1", "2", "a", "b", "true"));
  EXPECT_THAT(PrintedBy("print({}, print, ('%s'):format({}), 0/0)"),
              ElementsAre("table function table nan"));
  EXPECT_THAT(PrintedBy(R"(local t = {'bb', 'c', 'aa', 'a'}
table.sort(t, function(a, b) return #a < #b end) print(table.concat(t, ',')))"),
              ElementsAre("c,a,bb,aa"));
  EXPECT_THAT(
      PrintedBy("print(('%.3f %.3f'):format(math.sin(math.pi / 6), math.atan(1)), next({}))"),
      ElementsAre("0.500 0.785 nil"));
}

TEST(Sandbox, RandomNumbersFollowTheSeed) {
  const auto draws = [](uint32_t seed) {
    Battle battle = Battle::Scripted(
        kGuard, "function on.start() print(math.random(1000000), math.random()) end", seed);
    battle.Step();
    return battle.Printed().at(0);
  };
  EXPECT_EQ(draws(1), draws(1));
  EXPECT_NE(draws(1), draws(2));
}

TEST(Sandbox, StateKeepsPlainDataAndRefusesTheRest) {
  Battle battle =
      Battle::Scripted(kGuard, R"(state.kept = {whole = -3, half = 0.5, list = {'a', true}}
function on.signal(name)
  if name == 'function' then state.kept.f = print end
  if name == 'cycle' then state.kept.inner = state end
  print(state.kept.whole, state.kept.half, state.kept.list[2])
end)");
  battle.Step();
  for (const char* name : {"function", "cycle", "show"})
    battle.Send(absl::StrFormat("signal {name: '%s'}", name));
  battle.RunSeconds(0.1);
  EXPECT_THAT(battle.ScriptErrors(),
              ElementsAre(StartsWith("mission.lua:2: state.kept.f is a function"),
                          HasSubstr("state.kept.inner holds a table that it is inside of")));
  EXPECT_EQ(battle.Printed().back(), "-3 0.5 true");
}

constexpr const char* kHoarder = R"(local count = 0
local seen = {}
local limits = {}
local function set_limit(name) limits[name] = 1 end
set_limit('a')
function on.signal(name)
  count = count + 1
  print(count)
end
function on.killed(who) seen[who] = true end
function on.used(who) table.insert(seen, who) end
function on.arrived() total = 1 activte('x') end
function on.start()
  local own, alias = {}, state
  own.a, alias.b, state.c = limits.a, 2, {}
  table.insert(state.c, 1)
end)";

TEST(Sandbox, WhatIsKeptOutsideStateIsReportedAndDropped) {
  Battle battle = Battle::Scripted(kGuard, kHoarder);
  battle.Step();
  battle.Send("signal {name: 'a'}");
  battle.Send("signal {name: 'b'}");
  battle.RunSeconds(0.1);
  EXPECT_THAT(battle.Printed(), ElementsAre("1", "1"));
  EXPECT_THAT(battle.ScriptErrors(),
              testing::Each(StartsWith("mission.lua:6: the local 'count' is changed")));
  EXPECT_EQ(battle.ScriptErrors().size(), 2);
}

TEST(Sandbox, ReadingFindsFaultsInFunctionsThatNeverRan) {
  EXPECT_THAT(Sandbox::Load({"m.lua", kHoarder}).value()->FindFaults(),
              ElementsAre(StartsWith("m.lua:7: the local 'count'"),
                          StartsWith("m.lua:10: the local 'seen'"),
                          StartsWith("m.lua:11: the local 'seen'"),
                          StartsWith("m.lua:12: the global 'total'"),
                          "m.lua:12: unknown name 'activte'; did you mean 'activate'?"));
}

}  // namespace
}  // namespace enfilade
