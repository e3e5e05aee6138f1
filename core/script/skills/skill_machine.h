// Calls the functions of one skill's script.
#pragma once

#include <array>

#include "core/defs/rules/skill_rules.h"
#include "core/mind/skills/skill.h"
#include "core/script/lua/machine.h"
#include "core/script/skills/call.h"

namespace enfilade {

class SkillMachine : public Machine {
 public:
  absl::Status Load(const SkillRules& rules);

  bool Has(Hook hook) const { return has_hook_.at(static_cast<int>(hook)); }

  // Sets the memory's urge and reason.
  absl::Status AskWants(SkillCall& call);
  // Sets the memory's table.
  absl::Status RunHook(Hook hook, SkillCall& call);

 private:
  void AddNames(const SkillRules& rules);
  void FindFunctions();
  // Leaves the `memory` table on the Lua stack, under the function's two results.
  void Call(const char* function, SkillCall& call);

  std::array<bool, 4> has_hook_{};
  int me_ = 0;  // This and `params_` are references into the registry.
  int params_ = 0;
  std::optional<Random> dice_;
};

}  // namespace enfilade
