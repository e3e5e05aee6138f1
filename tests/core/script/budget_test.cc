// A script that runs away costs a bounded count of work, and the same count in every run.
#include <algorithm>

#include <gmock/gmock.h>

#include "core/script/sandbox.h"
#include "tests/core/script/printed_by.h"

namespace enfilade {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

int CountWith(const std::vector<std::string>& lines, const std::string& text) {
  return static_cast<int>(std::ranges::count_if(
      lines, [&](const std::string& line) { return line.find(text) != std::string::npos; }));
}

// Ten seconds of a script whose `begin` starts trouble, beside a timer that does no harm.
Battle BesideAHeartbeat(const std::string& lua) {
  Battle battle = Battle::Scripted(kGuard, lua + R"(
function on.start() every(0.5, 'beat') begin() end
function timer.beat() print('beat') end)");
  battle.RunSeconds(10.2);
  EXPECT_EQ(CountWith(battle.Printed(), "beat"), 20);
  EXPECT_THAT(battle.ScriptErrors(), Contains(HasSubstr("is suspended")));
  return battle;
}

TEST(ScriptBudget, AnEndlessLoopRunsAboutOnceASecondHoweverItIsCalled) {
  for (const char* lua :
       {"function begin() for _ = 1, 9 do every(0, 'spin') end end\n"
        "function timer.spin() while true do end end",
        "function begin() after(0, 'spin') end\n"
        "function timer.spin() begin() while true do end end",
        "function begin() every(0, 'poke') end function timer.poke() signal('a') end\n"
        "function on.signal() while true do end end"}) {
    SCOPED_TRACE(lua);
    EXPECT_THAT(CountWith(BesideAHeartbeat(lua).ScriptErrors(), "endless loop"),
                testing::AllOf(testing::Ge(10), testing::Le(13)));
  }
}

TEST(ScriptBudget, TimersThatTogetherFillATickDoSoSeldom) {
  for (const char* lua :
       {"function begin() after(0, 'split') end function timer.split() begin() begin() end",
        "function begin() for _ = 1, 20 do every(0, 'work') end end\n"
        "function timer.work() for _ = 1, 900000 do end end",
        // Each call has to load and save `state`.
        "function begin() for i = 1, 20000 do state[i] = i end\n"
        "for _ = 1, 50 do every(0, 'idle') end end function timer.idle() end"}) {
    SCOPED_TRACE(lua);
    EXPECT_LE(CountWith(BesideAHeartbeat(lua).ScriptErrors(), "used up this tick's"), 4);
  }
}

TEST(ScriptBudget, AScriptWithinItsLimitsIsNeverHeldBack) {
  Battle battle = Battle::Scripted(kGuard, R"(
function on.start() every(0, 'work') for _ = 1, 3 do after(0, 'arm') end after(1, 'tell') end
function timer.work() for _ = 1, 900000 do end state.work = (state.work or 0) + 1 end
function timer.arm() for _ = 1, 2000 do after(0.5, 'once') end end
function timer.once() state.once = (state.once or 0) + 1 end
function timer.tell() print(state.work, state.once) end)");
  battle.RunSeconds(1.1);
  EXPECT_THAT(battle.ScriptErrors(), IsEmpty());
  EXPECT_THAT(battle.Printed(), ElementsAre("29 6000"));
}

// Lua keeps strings and room from earlier calls, and a new state, as after a load, has none.
TEST(ScriptBudget, MemoryRunsOutAtTheSamePointInANewStateAndAnOldOne) {
  Battle battle = Battle::Scripted(kGuard, R"(
function on.start() every(2, 'fill') end
function timer.fill()
  local names, block = {}, ('x'):rep(1000)
  for i = 1, 20000 do names['name' .. i] = true end
  for i = 1, 1e6 do
    local _ = block .. i
    if i > 28000 and i % 10 == 0 then print(i) end
  end
end)");
  battle.RunSeconds(2.1);
  const size_t first = battle.Printed().size();
  battle.RunSeconds(6);
  ASSERT_GT(first, 0);
  EXPECT_EQ(battle.Printed().size(), 4 * first);
  EXPECT_FALSE(battle.ScriptErrors().empty());
  EXPECT_THAT(battle.ScriptErrors(), Each(HasSubstr("out of memory")));
}

TEST(ScriptBudget, ACallCostsTheSameInANewStateAndAnOldOne) {
  class NoMatch final : public ScriptHost {
    absl::Status Apply(const v1::Command& /*command*/) override { return absl::OkStatus(); }
    absl::Status Answer(const v1::Query& /*query*/, google::protobuf::Value& /*answer*/) override {
      return absl::OkStatus();
    }
    absl::StatusOr<glm::dvec3> PointNamed(const std::string& /*name*/) override {
      return glm::dvec3(0);
    }
    Random& dice() override { return dice_; }

    Random dice_{1, 0, 0, "test"};
  } host;
  const std::unique_ptr<Sandbox> sandbox = Sandbox::Load({"m.lua", R"(local fixed = {a = 1, b = 2}
function timer.work()
  local t = {}
  for i = 1, 3000 do t['k' .. i], t[{}], t[i] = i, i, ('x'):rep(i) end
  for key in next, fixed, 'a' do print(key, pcall(error, key)) end
end)"})
                                               .value();
  std::vector<int64_t> costs;
  for (int call = 0; call < 10; ++call) {
    std::string state;
    ASSERT_TRUE(sandbox->Call({"timer", "work"}, host, state).ok());
    costs.push_back(sandbox->instructions());
  }
  EXPECT_THAT(costs, Each(costs.front()));
}

TEST(ScriptBudget, WhatHidesInAnIteratorIsNotKept) {
  for (const char* top : {"local step = pairs({'a', 'b'})", "local step = ('1 2'):gmatch('%d')"}) {
    Battle battle = Battle::Scripted(kGuard, std::string(top) + R"(
function on.start() every(0, 'go') end
function timer.go() print((step())) end)");
    battle.RunSeconds(0.2);
    EXPECT_FALSE(battle.Printed().empty());
    EXPECT_THAT(battle.Printed(), Each("1"));
    EXPECT_THAT(battle.ScriptErrors(), Contains(HasSubstr("keep it in `state`")));
  }
}

}  // namespace
}  // namespace enfilade
