// Counts the work of matching a Lua pattern. Lua's own matcher cannot be stopped once it has begun,
// and can backtrack for years, so each search is first rehearsed here, within a limit.
#pragma once

#include <cstdint>
#include <string_view>

namespace enfilade {

struct PatternSearch {
  std::string_view text;
  std::string_view pattern;
  size_t start = 0;
  int64_t most_matches = 1;
  bool can_anchor = true;  // In `gmatch`, a leading ^ is an ordinary character.
};

// The steps that the search takes. It stops once they are more than `most_steps`, and also where
// Lua would raise an error about the pattern.
int64_t CountPatternSteps(const PatternSearch& search, int64_t most_steps);

}  // namespace enfilade
