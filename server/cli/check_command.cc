#include <string>

#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/subcommands.h"
#include "server/load/design_faults.h"

namespace enfilade {
namespace {

class CheckCommand final : public Subcommand {
 public:
  std::string name() const override { return "check"; }
  std::string summary() const override {
    return "Validates a scenario, and warns of design faults";
  }
  std::vector<Flag> Flags() override { return input_.ForScenario(); }

  absl::StatusOr<ExitCode> Run() override {
    ThreadPool pool(input_.threads());
    ASSIGN_OR_RETURN(const std::shared_ptr<const Model> model, input_.LoadModel(pool));
    for (const std::string& fault : FindDesignFaults(*model)) PrintWarning(fault);

    int characters = 0;
    for (const SpawnRules& spawn : model->rules.spawns) characters += spawn.count;
    absl::PrintF("%s is valid: %d factions, %d characters, %d player spawns\n",
                 input_.request().input, model->rules.factions.size(), characters,
                 model->rules.player_spawns.size());
    return ExitCode::kSuccess;
  }

 private:
  InputFlags input_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace enfilade
