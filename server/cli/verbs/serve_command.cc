#include <absl/strings/str_join.h>

#include "core/api/script_trial.h"
#include "core/base/status.h"
#include "server/cli/input_flags.h"
#include "server/cli/serving.h"
#include "server/cli/verbs/subcommands.h"
#include "server/host/match_content.h"

namespace enfilade {
namespace {

class ServeCommand final : public Subcommand {
 public:
  std::string name() const override { return "serve"; }
  std::string summary() const override { return "Hosts matches for players and spectators"; }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back(SeedFlag(&seed_));
    flags.push_back({"--match-id", &match_id_, "What requests and tickets call the match", "ID"});
    std::ranges::copy(serving_.Flags(), std::back_inserter(flags));
    flags.push_back(
        {"--watch", &watches_, "Applies saved changes of the files to the running match"});
    flags.push_back(RecordFlag(&record_path_));
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  std::vector<Flag> Settings() override { return Flags(); }

  absl::StatusOr<ExitCode> Run() override {
    // An earlier recording is no obstacle, since the match takes the next free name.
    RETURN_IF_ERROR(input_.CheckOutputs(
        {{"--record", record_path_, Output::Kind::kRecording, /*overwrites=*/true},
         {"--results", serving_.results_path()}}));
    if (match_id_.empty()) return BadInput("--match-id: it cannot be empty");
    RETURN_IF_ERROR(Within("--match-id", CheckMatchId(match_id_)));
    FileWatch watch;
    if (watches_) input_.OnRead([&](const std::string& path) { watch.Add(path); });
    DefaultMatch match{.load = [&](Executor& executor) { return Load(executor); },
                       .watch = watches_ ? &watch : nullptr};
    match.request.set_match_id(match_id_);
    match.request.set_input(input_.request().input);
    if (seed_) match.request.set_seed(*seed_);
    return serving_.Run(match, input_.threads(), json_);
  }

 private:
  absl::StatusOr<MatchContent> Load(Executor& executor) {
    ASSIGN_OR_RETURN(Start start, input_.LoadStart(executor));
    // An edit must pass `check` before it reaches a match that people are playing.
    if (std::exchange(loaded_before_, true) && start.model != nullptr) {
      const std::vector<std::string> faults =
          FindScriptFaults(start.model, kScriptTrialSeconds, executor);
      if (!faults.empty()) return BadInput("%s", absl::StrJoin(faults, "\n"));
    }
    MatchContent content = ContentOf(std::move(start));
    content.record_path = record_path_;
    return content;
  }

  InputFlags input_{"demo"};
  Serving serving_;
  std::optional<uint32_t> seed_;
  std::string match_id_ = "default";
  std::string record_path_;
  bool watches_ = false;
  bool json_ = false;
  bool loaded_before_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeServeCommand() { return std::make_unique<ServeCommand>(); }

}  // namespace enfilade
