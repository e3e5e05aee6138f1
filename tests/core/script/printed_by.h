// Runs a few lines of Lua in a match.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {

inline constexpr const char* kGuard =
    "spawns: [{name: guard, faction: red, archetype: dummy, at: [1, 0, 2]}]";

// `body` is that of `on.start`, and must have no error.
inline std::vector<std::string> PrintedBy(const std::string& body) {
  Battle battle = Battle::Scripted(kGuard, "function on.start()\n" + body + "\nend");
  battle.Step();
  EXPECT_THAT(battle.ScriptErrors(), testing::IsEmpty());
  return battle.Printed();
}

}  // namespace enfilade
