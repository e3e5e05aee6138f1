#include <iostream>
#include <set>
#include <string>
#include <vector>

#include <absl/strings/str_join.h>

#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "core/base/system/thread_pool.h"
#include "core/base/text.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/progress_bar.h"
#include "server/cli/verbs/subcommands.h"
#include "server/tools/report/comparison.h"
#include "server/tools/tune/arena.h"
#include "server/tools/tune/search.h"
#include "server/tools/tune/tuned_scenario.h"

namespace enfilade {
namespace {

// One fight in this many is kept for confirming the answer.
constexpr int kFightsPerConfirmation = 5;
constexpr int kLeastFights = 100;
static_assert(kLeastFights - kLeastFights / kFightsPerConfirmation >= kLeastSearchFights);

class TuneCommand final : public Subcommand {
 public:
  std::string name() const override { return "tune"; }
  std::string summary() const override {
    return "Searches for the numbers that give a win rate, casualties or a length of fight";
  }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back({"--vary", &vary_flags_, "A number to search for; may be repeated",
                     "KEY.PATH=LOW..HIGH", true});
    flags.push_back({"--goal", &goal_flags_,
                     "wins.FACTION, deaths.FACTION or seconds, and its aim; may be repeated",
                     "FIGURE=VALUE|max|min", true});
    flags.push_back({"--fights", &fights_, "How many matches in all; a fifth confirm the answer",
                     "N", false, kLeastFights, 1e6});
    flags.push_back({"--seed", &options_.first_seed, "The first seed", "N", false, 0, UINT32_MAX});
    flags.push_back({"--seconds", &seconds_,
                     "Gives a match up after this long (300, or a mode's time limit)", "S", false,
                     0, 1e7});
    flags.push_back({"--no-swap", &no_swap_, "Keeps the sides in their own places in every match"});
    flags.push_back({"--out", &out_path_, "Writes a scenario that includes INPUT, tuned", "FILE"});
    flags.push_back({"--overwrite", &overwrites_, "Lets --out replace what `tune` wrote earlier"});
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    options_.swap_sides = !no_swap_;
    ASSIGN_OR_RETURN(keys_, ParseVariedKeys(vary_flags_));
    ASSIGN_OR_RETURN(goals_, ParseGoals(goal_flags_));
    if (overwrites_ && out_path_.empty()) return BadInput("--overwrite needs --out");
    ThreadPool pool(input_.threads());
    RETURN_IF_ERROR(CheckBeforeFighting(pool));

    Arena arena(input_.request(), keys_, goals_, options_, pool);
    ASSIGN_OR_RETURN(const Candidate answer, Search(arena));
    ASSIGN_OR_RETURN(const v1::TuneReport report, Confirm(answer, arena));
    if (json_) {
      PrintJson(report);
    } else {
      std::cout << absl::StrJoin(report.settings(), "\n") << '\n' << Verdicts(report);
    }
    if (!out_path_.empty()) RETURN_IF_ERROR(WriteScenario(answer, report, pool));
    const auto& script_errors = report.confirmation().script_errors();
    for (const v1::SeriesError& error : script_errors)
      std::cerr << "error: " << input_.request().input << ": " << ScriptErrorText(error) << '\n';
    return report.reached() && script_errors.empty() ? ExitCode::kSuccess : ExitCode::kCheckFailed;
  }

 private:
  int confirming_fights() const { return fights_ / kFightsPerConfirmation / 2 * 2; }

  absl::Status CheckOut() const {
    return input_.CheckOutputs({{"--out", out_path_, Output::Kind::kScenario, overwrites_}});
  }

  // So that no fault is found only after minutes of fighting.
  absl::Status CheckBeforeFighting(Executor& executor) {
    RETURN_IF_ERROR(CheckOut());
    std::set<std::string> warned;
    LoadRequest request = input_.request();
    request.warn = [&](const std::string& warning) {
      if (warned.insert(warning).second) PrintWarning(warning);
    };
    ProgressBar progress;
    ASSIGN_OR_RETURN(const auto model, CheckVariedKeys(request, keys_, executor, &progress));
    const Rules& rules = model->rules;
    options_.seconds = seconds_.value_or(SecondsToAllow(rules, kUsualBoutSeconds));
    std::vector<std::string> factions;
    factions.reserve(rules.factions.size());
    for (const FactionRules& faction : rules.factions) factions.push_back(faction.name);
    RETURN_IF_ERROR(CheckGoalFactions(goals_, factions));
    if (const auto warning = WhySidesStay(rules); warning && options_.swap_sides)
      PrintWarning(request.input + ": " + *warning);
    if (out_path_.empty()) return absl::OkStatus();
    RETURN_IF_ERROR(CheckOut());
    const LoadRequest lowest = RequestFor(request, keys_, Candidate(keys_.size(), 0));
    return Within("--out", TunedScenario(lowest, out_path_, "", executor).status());
  }

  absl::StatusOr<Candidate> Search(Arena& arena) const {
    const auto play = [&](const std::vector<Candidate>& candidates, int fights_each) {
      std::vector<Tryout> tryouts = arena.PlayGeneration(candidates, fights_each);
      PrintProgress(arena.fights(), tryouts);
      return tryouts;
    };
    const std::optional<Candidate> answer =
        SearchForGoals(keys_, goals_, fights_ - confirming_fights(), options_.first_seed, play);
    if (!answer) return arena.first_refusal();
    if (!arena.first_refusal().ok())
      PrintWarning("some values were passed over: " + MessageOf(arena.first_refusal()));
    return *answer;
  }

  void PrintProgress(int fights, const std::vector<Tryout>& generation) const {
    Tryout all;
    for (const Tryout& tryout : generation) all.Add(tryout);
    if (all.fights == 0) return;
    std::string line = absl::StrFormat("%d of %d fights: ", fights, fights_);
    line += generation.size() == 1
                ? absl::StrJoin(SettingsAt(keys_, generation[0].candidate), " ") + " gives"
                : absl::StrFormat("%d candidates average", generation.size());
    for (size_t i = 0; i < goals_.size(); ++i) {
      const std::string& goal = goals_[i].text;
      absl::StrAppendFormat(&line, " %s=%.2f", goal.substr(0, goal.rfind('=')), all.Mean(i));
    }
    std::cerr << line << '\n';
  }

  absl::StatusOr<v1::TuneReport> Confirm(const Candidate& answer, Arena& arena) const {
    std::cerr << "confirming on " << confirming_fights() << " fresh seeds\n";
    ASSIGN_OR_RETURN(v1::SeriesRecord series, arena.PlayAlone(answer, confirming_fights()));
    series.set_input(DecodeText(input_.request().input));
    const LoadRequest tuned = RequestFor(input_.request(), keys_, answer);
    for (const std::string& setting : tuned.sets) series.add_settings(DecodeText(setting));

    v1::TuneReport report;
    for (const std::string& setting : SettingsAt(keys_, answer)) report.add_settings(setting);
    report.set_fights(arena.fights());
    report.set_first_confirming_seed(series.bouts(0).seed());
    *report.mutable_confirmation() = SummarizeSeries(series);
    for (const Goal& goal : goals_) *report.add_goals() = goal.Judge(report.confirmation());
    report.set_reached(std::ranges::all_of(report.goals(), IsMet));
    return report;
  }

  std::string Verdicts(const v1::TuneReport& report) const {
    std::string text =
        absl::StrFormat("on %d fresh seeds, from seed %d:\n", report.confirmation().seeds(),
                        report.first_confirming_seed());
    for (int i = 0; i < report.goals_size(); ++i)
      text += "  " + GoalText(goals_[i], report.goals(i)) + "\n";
    return text;
  }

  absl::Status WriteScenario(const Candidate& answer, const v1::TuneReport& report,
                             Executor& executor) const {
    const std::string remarks = absl::StrJoin(report.settings(), "\n") + "\n" + Verdicts(report);
    const LoadRequest tuned = RequestFor(input_.request(), keys_, answer);
    ASSIGN_OR_RETURN(const std::string text, TunedScenario(tuned, out_path_, remarks, executor));
    RETURN_IF_ERROR(CheckOut());  // A file may have come there meanwhile.
    return WriteWholeFile(out_path_, text);
  }

  InputFlags input_;
  std::vector<std::string> vary_flags_;
  std::vector<std::string> goal_flags_;
  int fights_ = 4000;
  SeriesOptions options_;
  std::optional<double> seconds_;
  bool no_swap_ = false;
  std::string out_path_;
  bool overwrites_ = false;
  bool json_ = false;
  std::vector<VariedKey> keys_;
  std::vector<Goal> goals_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeTuneCommand() { return std::make_unique<TuneCommand>(); }

}  // namespace enfilade
