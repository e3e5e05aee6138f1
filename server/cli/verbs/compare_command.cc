#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include "core/base/status.h"
#include "core/base/system/thread_pool.h"
#include "core/base/text.h"
#include "server/cli/comparison_output.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/progress_bar.h"
#include "server/cli/verbs/subcommands.h"
#include "server/tools/plan/plan.h"
#include "server/tools/report/series.h"
#include "server/tools/report/shards.h"
#include "server/tools/report/sweep.h"

namespace enfilade {
namespace {

// One input under one tuning.
struct Contender {
  std::string input;
  std::vector<std::string> settings;  // Without those that the sweep sets.
  std::shared_ptr<const Model> model;
};

v1::LevelPlan PlanOfLevel(const Level& level) {
  Backdrop backdrop = DrawBackdrop(level);
  v1::LevelPlan plan;
  plan.set_svg(std::move(backdrop.svg));
  plan.set_left(backdrop.corner.x);
  plan.set_top(backdrop.corner.y);
  plan.set_width(backdrop.size.x);
  plan.set_height(backdrop.size.y);
  return plan;
}

class CompareCommand final : public Subcommand {
 public:
  std::string name() const override { return "compare"; }
  std::string summary() const override {
    return "Gives win rates, lengths and casualties over many seeds, for scenarios or tunings";
  }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back(
        {"B", &input_b_, "The input to compare with; with --set-b alone it is INPUT again"});
    flags.push_back({"--set-a", &sets_a_, "A --set for INPUT alone", "KEY.PATH=VALUE"});
    flags.push_back({"--set-b", &sets_b_, "A --set for B alone", "KEY.PATH=VALUE"});
    flags.push_back({"--sweep", &sweeps_, "Tries each value; with several, every combination",
                     "KEY.PATH=V1,V2,..."});
    flags.push_back({"--seeds", &options_.seeds, "How many matches of each", "N", false, 1, 1e6});
    flags.push_back({"--seed", &options_.first_seed, "The first seed", "N", false, 0, UINT32_MAX});
    flags.push_back({"--seconds", &seconds_,
                     "Gives a match up after this long (300, or a mode's time limit)", "S", false,
                     0, 1e7});
    flags.push_back({"--no-swap", &no_swap_, "Keeps the sides in their own places in every match"});
    flags.push_back(
        {"--shard", &shard_, "Plays one share of the seeds; `merge` joins their --json", "I/N"});
    output_.AddFlags(flags);
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    options_.swap_sides = !no_swap_;
    if (shard_) RETURN_IF_ERROR(ParseShardFlag(*shard_));
    v1::CompareShard matches = EmptyShard();
    ASSIGN_OR_RETURN(*matches.mutable_sweeps(), ParseSweeps(sweeps_));
    RETURN_IF_ERROR(input_.CheckOutputs(output_.files()));

    // All are loaded first, so that a fault in the last does not cost whole series.
    ThreadPool pool(input_.threads());
    const std::string& input_a = input_.request().input;
    const std::string& input_b = input_b_.empty() ? input_a : input_b_;
    std::vector<Contender> contenders;
    for (const std::vector<std::string>& swept : SweepSettings(matches.sweeps())) {
      ASSIGN_OR_RETURN(contenders.emplace_back(), Load(input_a, sets_a_, swept, pool));
      if (!matches.paired()) continue;
      ASSIGN_OR_RETURN(contenders.emplace_back(), Load(input_b, sets_b_, swept, pool));
    }
    RETURN_IF_ERROR(input_.CheckOutputs(output_.files()));
    options_.seconds = 0;
    for (const Contender& contender : contenders) {
      options_.seconds =
          std::max(options_.seconds,
                   seconds_.value_or(SecondsToAllow(contender.model->rules, kUsualBoutSeconds)));
    }
    matches.set_seconds(options_.seconds);
    v1::DeathAccounts deaths;
    for (const Contender& contender : contenders)
      *matches.add_series() = Play(contender, pool, *deaths.add_death_accounts());

    const bool prints_shard = shard_ && output_.json();
    if (prints_shard || !output_.html_path().empty()) AddPlans(contenders, matches);
    if (prints_shard) {
      matches.set_simulation(SimulationFingerprint(contenders.front().model));
      PrintJson(matches, deaths);
    } else {
      RETURN_IF_ERROR(output_.Write(matches, deaths));
    }
    return ReportScriptErrors(matches);
  }

 private:
  absl::Status ParseShardFlag(const std::string& text) {
    const std::vector<std::string> parts = absl::StrSplit(text, '/');
    if (parts.size() != 2 || !absl::SimpleAtoi(parts[0], &options_.shard) ||
        !absl::SimpleAtoi(parts[1], &options_.shards) || options_.shard < 1 ||
        options_.shard > options_.shards) {
      return BadInput("--shard %s: expected I/N, with I from 1 to N", text);
    }
    if (options_.shards > options_.seeds) {
      return BadInput("--shard %s: there are only %d seeds to share", text, options_.seeds);
    }
    if (!output_.html_path().empty()) {
      return BadInput("--html needs every shard; give it to `enfilade merge`");
    }
    return absl::OkStatus();
  }

  v1::CompareShard EmptyShard() const {
    v1::CompareShard shard;
    shard.set_version(kShardVersion);
    shard.set_index(options_.shard);
    shard.set_count(options_.shards);
    shard.set_first_seed(options_.first_seed);
    shard.set_seeds(options_.seeds);
    shard.set_paired(!input_b_.empty() || !sets_a_.empty() || !sets_b_.empty());
    return shard;
  }

  absl::StatusOr<Contender> Load(const std::string& input, const std::vector<std::string>& sets,
                                 const std::vector<std::string>& swept, Executor& executor) {
    LoadRequest request = input_.request();
    request.input = input;
    request.warn = [this](const std::string& warning) { WarnOnce(warning); };
    request.sets.insert(request.sets.end(), sets.begin(), sets.end());
    Contender contender{.input = input, .settings = request.sets};
    request.sets.insert(request.sets.end(), swept.begin(), swept.end());
    ProgressBar progress;
    ASSIGN_OR_RETURN(contender.model, LoadModel(request, executor, &progress));

    // A long sweep would otherwise hold a copy of the level for each of its points.
    const std::shared_ptr<const Level>& level = contender.model->level;
    const auto [known, is_new] = levels_.emplace(level->hash(), level);
    if (!is_new) {
      ASSIGN_OR_RETURN(contender.model, BuildModel(contender.model->rules, known->second));
    }
    return contender;
  }

  v1::SeriesRecord Play(const Contender& contender, Executor& executor, v1::SeriesDeaths& deaths) {
    if (const auto warning = WhySidesStay(contender.model->rules); warning && options_.swap_sides)
      WarnOnce(contender.input + ": " + *warning);
    ProgressBar progress;
    progress.OnPhase("fighting");
    v1::SeriesRecord series = PlaySeries(contender.model, options_, executor, &progress, &deaths);
    series.set_input(DecodeText(contender.input));
    for (const std::string& setting : contender.settings) series.add_settings(DecodeText(setting));
    return series;
  }

  static void AddPlans(const std::vector<Contender>& contenders, v1::CompareShard& matches) {
    std::map<uint64_t, int> plan_of_level;
    for (int i = 0; i < matches.series_size(); ++i) {
      const Level& level = *contenders[i].model->level;
      const auto [entry, is_new] = plan_of_level.emplace(level.hash(), matches.plans_size());
      if (is_new) *matches.add_plans() = PlanOfLevel(level);
      matches.mutable_series(i)->set_plan(entry->second);
    }
  }

  void WarnOnce(const std::string& warning) {
    if (warnings_.insert(warning).second) PrintWarning(warning);
  }

  InputFlags input_;
  std::string input_b_;
  std::vector<std::string> sets_a_;
  std::vector<std::string> sets_b_;
  std::vector<std::string> sweeps_;
  std::optional<std::string> shard_;
  SeriesOptions options_;
  std::optional<double> seconds_;
  bool no_swap_ = false;
  ComparisonOutput output_;
  std::map<uint64_t, std::shared_ptr<const Level>> levels_;  // By hash.
  std::set<std::string> warnings_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeCompareCommand() { return std::make_unique<CompareCommand>(); }

}  // namespace enfilade
