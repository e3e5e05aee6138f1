#include "server/host/matches/script_error_log.h"

#include <gmock/gmock.h>

namespace enfilade {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(ScriptErrorLog, AFloodFromOneLineHidesNothingForGood) {
  ScriptErrorLog log;
  std::vector<std::string> flood;
  for (int i = 1; i <= 500; ++i) flood.push_back("m.lua:3: no player " + std::to_string(i));
  EXPECT_EQ(log.AfterTick(flood, 1).size(), ScriptErrorLog::kMostFromOneLine);
  EXPECT_THAT(log.AfterTick({"m.lua:3: late", "m.lua:9: new"}, 1), ElementsAre("m.lua:9: new"));
  EXPECT_THAT(log.AfterTick({}, ScriptErrorLog::kPeriodSeconds),
              ElementsAre("m.lua:3: late (the last of 481 more from that line)"));
  EXPECT_THAT(log.AfterTick({"m.lua:3: later"}, 1), ElementsAre("m.lua:3: later"));
}

TEST(ScriptErrorLog, ARepeatIsLoggedOnceAPeriod) {
  ScriptErrorLog log;
  const std::vector<std::string> errors = {"m.lua:3: again"};
  EXPECT_EQ(log.AfterTick(errors, 1), errors);
  EXPECT_THAT(log.AfterTick(errors, ScriptErrorLog::kPeriodSeconds), IsEmpty());
  EXPECT_EQ(log.AfterTick(errors, 1), errors);
  log.ForgetLogged();
  EXPECT_EQ(log.AfterTick(errors, 1), errors);
}

}  // namespace
}  // namespace enfilade
