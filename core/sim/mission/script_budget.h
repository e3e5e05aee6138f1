// Bounds the work of a script: within a tick, and over many for a function that keeps running away.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/sim/mission.h"

namespace enfilade {

// A budget lasts one tick. Work that ends at a limit becomes a debt of the function that did it,
// which time pays off. A function deep in debt is suspended, and the rest of the script goes on.
class ScriptBudget {
 public:
  ScriptBudget(Tick now, TickRate rate, std::vector<ScriptDebt>& debts);

  // Whether this tick has room for no more calls.
  bool IsSpent() const;

  // The first tick in which the function, such as "timer.alarm", may be called.
  Tick SuspendedUntil(const std::string& function) const;

  // Counts a call. Returns errors to report, about what the script will now miss.
  std::vector<std::string> Charge(const std::string& function, int64_t instructions,
                                  bool reached_limit);

 private:
  void AddDebt(const std::string& function, int64_t instructions, std::vector<std::string>& errors);

  const Tick now_;
  const TickRate rate_;
  std::vector<ScriptDebt>& debts_;
  int64_t instructions_ = 0;
  std::map<std::string, int64_t> finished_work_;  // By function. Debt, if the tick runs out.
};

}  // namespace enfilade
