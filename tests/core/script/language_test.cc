// Where the sandbox replaces a part of Lua, it must still be Lua, and the same in every run.
#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/script/lua/pattern_cost.h"
#include "core/script/lua/power.h"
#include "tests/core/script/printed_by.h"

namespace enfilade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(LuaLength, IsABorderThatDependsOnlyOnTheContents) {
  Battle battle = Battle::Scripted(kGuard, R"(
local function describe(t)
  local copy = {}
  for k, v in pairs(t) do copy[k] = v end
  assert(#copy == #t and (#t == 0 or t[#t]) and t[#t + 1] == nil)
  table.insert(copy, 'last')
  local unpacked, joins = select('#', table.unpack(t)), pcall(table.concat, t)
  return ('%d %d %d %s %s'):format(#t, #copy, unpacked, joins, table.remove(copy))
end
function on.start()
  state.tables, state.seen = {}, {}
  for i = 1, 100 do
    local t, other = {1, 2, 3, 4, 5}, {}
    for _ = 1, 40 do
      t[math.random(12)] = math.random(3) > 1 and 'x' or nil
      t[other], t['k' .. math.random(6)] = math.random(2) == 1 or nil, math.random(2) == 1 or nil
    end
    t[other] = nil
    state.tables[i], state.seen[i] = t, describe(t)
  end
  after(0, 'rebuilt')
end
function timer.rebuilt()
  for i, t in ipairs(state.tables) do assert(describe(t) == state.seen[i]) end
  print(#state.tables)
end)");
  battle.RunSeconds(0.2);
  EXPECT_THAT(battle.ScriptErrors(), IsEmpty());
  EXPECT_THAT(battle.Printed(), ElementsAre("100"));
}

TEST(LuaLength, HoldsForListsOfAnySizeAndForTheLargestIndex) {
  EXPECT_THAT(PrintedBy(R"(local t = {}
for i = 1, 5000 do t[#t + 1] = i assert(#t == i) end
for i = 5000, 1, -1 do assert(table.remove(t) == i) end
for i = 0, 62 do t[1 << i] = true end
t[math.maxinteger] = true
print(#t == math.maxinteger, #{1, nil, 3}, #'text'))"),
              ElementsAre("true 1 4"));
}

TEST(LuaNext, GoesOnFromAKeyThatWasCleared) {
  EXPECT_THAT(PrintedBy(R"(local t, seen = {10, 20, a = 1, b = 2, c = 3, [0.5] = 0, [true] = 0}, {}
for k in next, t do
  seen[#seen + 1], t[k], t.b = tostring(k), nil, nil
  next(t)
end
print(table.concat(seen, ' '), next(t))
t.z, t.y = 1, 2
print(next(t, next(t))))"),
              ElementsAre("1 2 0.5 a c true nil", "z 1"));
}

TEST(LuaNext, GoesThroughALargeTable) {
  EXPECT_THAT(PrintedBy(R"(local t, sum = {}, 0
for i = 1, 10000 do t['k' .. i] = i end
for k, v in next, t do sum, t[k] = sum + v, nil end
print(sum, next(t)))"),
              ElementsAre("50005000 nil"));
}

TEST(LuaPatterns, OrdinaryOnesMatchOnLongText) {
  EXPECT_THAT(PrintedBy(R"lua(local long = ('x'):rep(20000)
print(#select(2, ('key = ' .. long):match('^%s*(%w+)%s*=%s*(%w+)%s*$')))
print(#('  ' .. long .. '  '):match('^%s*(.-)%s*$'), long:find('a-b-c-d', 1, true))
local count = 0
for a, b in ('ab=12, '):rep(3000):gmatch('(%a+)%s*=%s*(%d+)') do count = count + b end
print(count, select(2, ('a (b) '):rep(3000):gsub('%f[%a]%a+%s*%b()', '%0')))
print(string.find(12345, 34), ('aXb'):match('(.)[%u-]()', -3)))lua"),
              ElementsAre("20000", "20000 nil", "36000 3000", "3 a 3"));
}

TEST(LuaPatterns, MalformedOnesGetLuasOwnErrors) {
  EXPECT_THAT(PrintedBy(R"lua(for _, pattern in ipairs({'[a', 'a%', '%b(', '%fa', '(a%2', 'a)'}) do
  print(select(2, pcall(string.match, 'a', pattern)))
end)lua"),
              ElementsAre(HasSubstr("missing ']'"), HasSubstr("ends with '%'"), HasSubstr("'%b'"),
                          HasSubstr("'%f'"), HasSubstr("invalid capture index"),
                          HasSubstr("invalid pattern capture")));
}

// A rehearsal that took another way than Lua's matcher would miss the backtracking that follows.
TEST(LuaPatterns, BacktrackingIsCountedOnlyWhereLuaWouldReachIt) {
  constexpr int64_t kMostSteps = 100'000;
  const auto runs_away = [](const std::string& text, const std::string& pattern) {
    const std::string whole_text = text + std::string(200, '~');
    const std::string whole_pattern = "^" + pattern + "~*~*~*~*!";
    return CountPatternSteps({whole_text, whole_pattern}, kMostSteps) > kMostSteps;
  };
  const std::vector<std::array<std::string, 3>> fitting_and_not = {
      {"%d+%A", "12_", "12a"},     {"[]a-c%s]+", "]b ", "]d"}, {"[^]x]", "y", "]"},
      {"%b()", "(a(b))", "(a(b)"}, {"a%f[~]", "a", "ab"},      {"(a+)b%1", "aabaa", "aaba"},
      {"a?b-()c", "bbc", "aac"},   {"[a-]$.", "-$x", "b$x"}};
  for (const auto& [pattern, fitting, other] : fitting_and_not) {
    EXPECT_TRUE(runs_away(fitting, pattern)) << pattern;
    EXPECT_FALSE(runs_away(other, pattern)) << pattern;
  }
}

TEST(LuaNumbers, NanHasNoSignAndFormatTakesWhatLuasDoes) {
  EXPECT_THAT(PrintedBy("print(0/0 .. '', -(0/0) .. '', ('%.1f %f %q'):format(0/0, -(0/0), true))"),
              ElementsAre("nan nan nan nan true"));
}

TEST(LuaPower, IsExactWhereADoubleCanBe) {
  for (const double base : {2.0, 3.0, 10.0, -7.0, 1.5}) {
    double expected = 1;
    for (int exponent = 0; exponent <= 18; ++exponent, expected *= base)
      EXPECT_EQ(Power(base, exponent), expected) << base << "^" << exponent;
  }
  EXPECT_EQ(Power(2, -1074), std::numeric_limits<double>::denorm_min());
  EXPECT_EQ(Power(81, 0.25), 3);
  EXPECT_EQ(Power(10, -2), 0.01);
}

TEST(LuaPower, HasTheSpecialCasesOfTheCLibrary) {
  const double infinity = std::numeric_limits<double>::infinity();
  const std::vector<double> values = {0.0, -0.0,  1,      -1,       4,         -4,  0.25,   0.5, 3,
                                      -3,  1e300, -1e300, infinity, -infinity, NAN, 1e-320, 2000};
  for (const double base : values) {
    for (const double exponent : values) {
      const double expected = std::pow(base, exponent);
      const double found = Power(base, exponent);
      EXPECT_THAT(found, testing::NanSensitiveDoubleEq(expected)) << base << "^" << exponent;
      EXPECT_TRUE(std::isnan(found) || std::signbit(found) == std::signbit(expected));
    }
  }
}

// The C library is the oracle, and also shows that scripts do not use it: now and then the two
// round differently, and there a script must give ours.
TEST(LuaPower, IsWithinOneDigitAndIsWhatScriptsUse) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> unit;
  std::string checks;
  for (int i = 0; i < 100'000; ++i) {
    const double base = std::ldexp(1 + unit(random), static_cast<int>(random() % 20) - 10);
    const double exponent = 120 * unit(random) - 60;
    const double ours = Power(base, exponent);
    const double theirs = std::pow(base, exponent);
    ASSERT_LE(std::abs(std::bit_cast<int64_t>(ours) - std::bit_cast<int64_t>(theirs)), 1);
    if (ours == theirs && i > 0) continue;
    // The compiler works out the first, and the second is left until the script runs.
    absl::StrAppendFormat(&checks, "x = %1$a assert(%1$a ^ %2$a == %3$a and x ^ %2$a == %3$a)\n",
                          base, exponent, ours);
  }
  EXPECT_THAT(PrintedBy("local x\n" + checks + "print(2^10)"), ElementsAre("1024.0"));
}

}  // namespace
}  // namespace enfilade
