#include <iostream>
#include <string>

#include "core/api/script_trial.h"
#include "core/base/status.h"
#include "core/base/system/thread_pool.h"
#include "core/io/load/design_faults.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/verbs/subcommands.h"

namespace enfilade {
namespace {

class CheckCommand final : public Subcommand {
 public:
  std::string name() const override { return "check"; }
  std::string summary() const override {
    return "Validates a scenario, tries its script, and warns of design faults";
  }
  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back(
        {"--seconds", &seconds_, "How much of a match a script is tried on", "S", false, 0, 1e7});
    flags.push_back({"--strict", &strict_, "Exits with 1 if there is any warning"});
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    int warnings = 0;
    const auto warn = [&](const std::string& warning) {
      PrintWarning(warning);
      ++warnings;
    };
    input_.OnWarning(warn);
    ThreadPool pool(input_.threads());
    ASSIGN_OR_RETURN(const std::shared_ptr<const Model> model, input_.LoadModel(pool));
    for (const std::string& fault : FindDesignFaults(*model)) warn(fault);

    const std::vector<std::string> script_faults = FindScriptFaults(model, seconds_, pool);
    for (const std::string& fault : script_faults) std::cerr << "error: " << fault << '\n';
    if (!script_faults.empty()) return ExitCode::kCheckFailed;

    int characters = 0;
    for (const SpawnRules& spawn : model->rules.spawns) characters += spawn.count;
    absl::PrintF("%s is valid: %d factions, %d characters, %d player spawns\n",
                 input_.request().input, model->rules.factions.size(), characters,
                 model->rules.player_spawns.size());
    return strict_ && warnings > 0 ? ExitCode::kCheckFailed : ExitCode::kSuccess;
  }

 private:
  InputFlags input_;
  double seconds_ = kScriptTrialSeconds;
  bool strict_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace enfilade
