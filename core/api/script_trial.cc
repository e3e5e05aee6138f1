#include "core/api/script_trial.h"

#include <iterator>

#include "core/api/match.h"
#include "core/script/skills/lua_skill.h"

namespace enfilade {

std::vector<std::string> FindScriptFaults(const std::shared_ptr<const Model>& model, double seconds,
                                          Executor& executor) {
  constexpr size_t kMostErrors = 20;
  const Rules& rules = model->rules;
  if (!rules.mission.script && !rules.mode && model->ai.lua_skills == 0) return {};
  std::vector<std::string> faults;
  if (rules.mission.script) faults = Sandbox::Load(*rules.mission.script).value()->FindFaults();
  if (rules.mode) {
    std::ranges::copy(Sandbox::Load(rules.mode->script).value()->FindFaults(),
                      std::back_inserter(faults));
  }
  for (const SkillRules& skill : rules.skills) {
    if (skill.script) std::ranges::copy(ReadLuaSkill(skill).value(), std::back_inserter(faults));
  }

  Match simulation(model, 1);
  const State& state = simulation.state();
  std::vector<v1::Command> commands = simulation.OpeningCommands();
  while (state.tick < model->rules.rate.Ticks(seconds) && !state.outcome.ended &&
         faults.size() < kMostErrors) {
    for (const Event& event : simulation.Step(std::exchange(commands, {}), executor)) {
      const auto* error = event.As<ScriptErrorEvent>();
      if (error != nullptr && std::ranges::count(faults, error->message) == 0)
        faults.push_back(error->message);
    }
  }
  return faults;
}

}  // namespace enfilade
