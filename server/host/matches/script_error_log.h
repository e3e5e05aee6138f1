// Chooses which of a match's script errors reach the log, so that one that comes in every tick
// neither floods it nor hides another.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace enfilade {

// Time passes in periods. In each, an error is logged once, and one line of the script has room for
// a few different ones.
class ScriptErrorLog {
 public:
  static constexpr double kPeriodSeconds = 10;
  static constexpr size_t kMostFromOneLine = 20;

  // Takes the errors of a tick that lasted `seconds`, and gives the lines to log.
  std::vector<std::string> AfterTick(const std::vector<std::string>& errors, double seconds);

  // Call it after the script has changed, so that every error is logged again.
  void ForgetLogged();

 private:
  struct Source {
    std::set<std::string> logged;
    int held_back = 0;
    std::string last_held_back;
  };

  std::map<std::string, Source> sources_;  // By "FILE:LINE".
  double seconds_ = 0;                     // Since the period's first error.
};

}  // namespace enfilade
