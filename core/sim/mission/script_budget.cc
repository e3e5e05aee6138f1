#include "core/sim/mission/script_budget.h"

#include <algorithm>

#include <absl/strings/str_format.h>

#include "core/script/sandbox.h"

namespace enfilade {
namespace {

constexpr int64_t kMostInstructionsInTick = 5 * kMostInstructionsInCall;
constexpr int64_t kInstructionsRepaidInSecond = kMostInstructionsInCall;
// Some debt is allowed, so that a handler that fails on one odd event still gets the others.
constexpr double kSecondsOfDebtAllowed = 2;

}  // namespace

ScriptBudget::ScriptBudget(Tick now, TickRate rate, std::vector<ScriptDebt>& debts)
    : now_(now), rate_(rate), debts_(debts) {
  std::erase_if(debts_, [now](const ScriptDebt& debt) { return debt.repaid <= now; });
}

bool ScriptBudget::IsSpent() const { return instructions_ > kMostInstructionsInTick; }

Tick ScriptBudget::SuspendedUntil(const std::string& function) const {
  const auto debt = std::ranges::find(debts_, function, &ScriptDebt::function);
  return debt == debts_.end() ? now_ : debt->repaid - rate_.Ticks(kSecondsOfDebtAllowed);
}

std::vector<std::string> ScriptBudget::Charge(const std::string& function, int64_t instructions,
                                              bool reached_limit) {
  std::vector<std::string> errors;
  instructions_ += instructions;
  if (reached_limit) {
    AddDebt(function, instructions, errors);
  } else {
    finished_work_[function] += instructions;
  }
  if (!IsSpent()) return errors;
  errors.emplace_back(
      "the script has used up this tick's five million instructions, and misses the rest of its "
      "events");
  for (const auto& [name, work] : finished_work_) AddDebt(name, work, errors);
  return errors;
}

void ScriptBudget::AddDebt(const std::string& function, int64_t instructions,
                           std::vector<std::string>& errors) {
  auto debt = std::ranges::find(debts_, function, &ScriptDebt::function);
  if (debt == debts_.end()) debt = debts_.insert(debt, {function, now_});
  debt->repaid += instructions * rate_.hertz / kInstructionsRepaidInSecond;
  if (SuspendedUntil(function) > now_)
    errors.push_back(absl::StrFormat("%s keeps reaching a limit, and is suspended", function));
}

}  // namespace enfilade
