#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "content/built_in.h"
#include "content/levels/built_in_levels.h"
#include "server/cli/verbs/subcommands.h"

namespace enfilade {
namespace {

class ListCommand final : public Subcommand {
 public:
  std::string name() const override { return "list"; }
  std::string summary() const override { return "Lists the built-in scenarios and levels"; }
  std::vector<Flag> Flags() override { return {}; }

  absl::StatusOr<ExitCode> Run() override {
    absl::PrintF("Scenarios, for `enfilade serve NAME` or `enfilade run NAME`:\n");
    for (const std::string& scenario : BuiltInScenarioNames())
      absl::PrintF("  %-14s %s\n", scenario, SummaryOfScenario(scenario));
    absl::PrintF("\nLevels: %s\n", absl::StrJoin(BuiltInLevelNames(), ", "));
    return ExitCode::kSuccess;
  }
};

}  // namespace

std::unique_ptr<Subcommand> MakeListCommand() { return std::make_unique<ListCommand>(); }

}  // namespace enfilade
