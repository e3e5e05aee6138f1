#include "core/api/script_trial.h"

#include "core/api/match.h"
#include "core/sim/commands/commands.h"
#include "core/sim/event_messages.h"

namespace enfilade {

std::vector<std::string> FindScriptFaults(const std::shared_ptr<const Model>& model, double seconds,
                                          Executor& executor) {
  constexpr size_t kMostErrors = 20;
  if (!model->rules.mission.script) return {};
  std::vector<std::string> faults =
      Sandbox::Load(*model->rules.mission.script).value()->FindFaults();

  Match simulation(model, 1);
  const State& state = simulation.state();
  std::vector<v1::Command> commands = StandInCommands(*model);
  while (state.tick < model->rules.rate.Ticks(seconds) && !state.outcome.ended &&
         faults.size() < kMostErrors) {
    for (const Event& event : simulation.Step(std::exchange(commands, {}), executor)) {
      if (event.kind != EventKind::kMessage) continue;
      const std::string error = ToMessage(*model, state, event).script_error().message();
      if (!error.empty() && std::ranges::count(faults, error) == 0) faults.push_back(error);
    }
  }
  return faults;
}

}  // namespace enfilade
