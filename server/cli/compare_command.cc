#include <map>
#include <string>

#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/progress_bar.h"
#include "server/cli/subcommands.h"
#include "server/report/run_report.h"
#include "server/report/series.h"

namespace enfilade {
namespace {

std::string RateText(const v1::Rate& rate) {
  return absl::StrFormat("%5.1f%% (%.1f to %.1f)", 100 * rate.value(), 100 * rate.low(),
                         100 * rate.high());
}

void PrintSeries(const v1::SeriesReport& series) {
  absl::PrintF("%s, %d seeds%s\n", series.input(), series.seeds(),
               series.sides_swapped() ? ", sides swapped" : "");
  for (const auto& [name, faction] : std::map(series.factions().begin(), series.factions().end())) {
    absl::PrintF("  %-12s wins %s, and loses %.1f a fight\n", name, RateText(faction.win_rate()),
                 faction.mean_deaths());
  }
  absl::PrintF("  %-12s      %s, in %.0f s (p95 %.0f s)\n  %s\n", "ended", RateText(series.ended()),
               series.seconds_p50(), series.seconds_p95(), ConductText(series.conduct()));
}

void PrintComparison(const v1::CompareReport& report) {
  PrintSeries(report.a());
  if (!report.has_b()) return;
  PrintSeries(report.b());
  absl::PrintF("change from the first to the second\n");
  for (const auto& [name, change] :
       std::map(report.win_rate_changes().begin(), report.win_rate_changes().end())) {
    const bool clear = change.low() > 0 || change.high() < 0;
    absl::PrintF("  %-12s wins %s%s\n", name, RateText(change),
                 clear ? "" : ", which may be chance");
  }
}

class CompareCommand final : public Subcommand {
 public:
  std::string name() const override { return "compare"; }
  std::string summary() const override {
    return "Gives win rates over many seeds, for one scenario or for two scenarios or tunings";
  }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back(
        {"B", &input_b_, "The input to compare with; with --set-b alone it is INPUT again"});
    flags.push_back({"--set-a", &sets_a_, "A --set for INPUT alone", "KEY.PATH=VALUE"});
    flags.push_back({"--set-b", &sets_b_, "A --set for B alone", "KEY.PATH=VALUE"});
    flags.push_back({"--seeds", &options_.seeds, "How many matches of each", "N", false, 1, 1e6});
    flags.push_back({"--seed", &options_.first_seed, "The first seed", "N", false, 0, UINT32_MAX});
    flags.push_back(
        {"--seconds", &options_.seconds, "Gives a match up after this long", "S", false, 0, 1e7});
    flags.push_back({"--no-swap", &no_swap_, "Keeps the sides in their own places in every match"});
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    ThreadPool pool(input_.threads());
    options_.swap_sides = !no_swap_;
    const std::string& input_a = input_.request().input;
    const std::string& input_b = input_b_.empty() ? input_a : input_b_;
    // Both are loaded first, so that a fault in the second does not cost a whole series.
    ASSIGN_OR_RETURN(const auto model_a, Load(input_a, sets_a_, pool));
    std::shared_ptr<const Model> model_b;
    if (!input_b_.empty() || !sets_a_.empty() || !sets_b_.empty()) {
      ASSIGN_OR_RETURN(model_b, Load(input_b, sets_b_, pool));
    }

    v1::CompareReport report;
    *report.mutable_a() = Play(input_a, model_a, pool);
    if (model_b) *report.mutable_b() = Play(input_b, model_b, pool);
    for (const auto& [name, faction] : report.b().factions()) {
      if (!report.a().factions().contains(name)) continue;
      (*report.mutable_win_rate_changes())[name] =
          DifferenceOf(report.a().factions().at(name).win_rate(), faction.win_rate());
    }
    if (json_) {
      PrintJson(report);
    } else {
      PrintComparison(report);
    }
    return ExitCode::kSuccess;
  }

 private:
  absl::StatusOr<std::shared_ptr<const Model>> Load(const std::string& input,
                                                    const std::vector<std::string>& sets,
                                                    Executor& executor) const {
    LoadRequest request = input_.request();
    request.input = input;
    request.sets.insert(request.sets.end(), sets.begin(), sets.end());
    ProgressBar progress;
    return LoadModel(request, executor, &progress);
  }

  v1::SeriesReport Play(const std::string& input, const std::shared_ptr<const Model>& model,
                        Executor& executor) const {
    if (options_.swap_sides && !model->rules.mission.script && !WithSidesSwapped(model->rules)) {
      PrintWarning(
          input +
          ": the sides cannot be swapped, which takes two factions with as many spawns each");
    }
    ProgressBar progress;
    progress.OnPhase("fighting");
    v1::SeriesReport series = PlaySeries(model, options_, executor, &progress);
    series.set_input(input);
    return series;
  }

  InputFlags input_;
  std::string input_b_;
  std::vector<std::string> sets_a_;
  std::vector<std::string> sets_b_;
  SeriesOptions options_;
  bool no_swap_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeCompareCommand() { return std::make_unique<CompareCommand>(); }

}  // namespace enfilade
