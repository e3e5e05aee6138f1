
#include <absl/strings/str_format.h>

#include "core/api/match.h"
#include "core/api/resimulation.h"
#include "core/base/status.h"
#include "core/base/system/thread_pool.h"
#include "core/defs/schema/coordinates.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/progress_bar.h"
#include "server/cli/serving.h"
#include "server/cli/verbs/subcommands.h"

namespace enfilade {
namespace {

std::string OutcomeText(const v1::RecordedRound& round) {
  if (!round.ended()) return "unfinished";
  return round.winner().empty() ? "a draw" : round.winner() + " won";
}

void PrintReplayReport(const v1::ReplayReport& report) {
  const v1::Timeline& timeline = report.timeline();
  absl::PrintF("%s at %d Hz, simulation version %d, %.2f MB\n",
               timeline.input().empty() ? "a scenario" : timeline.input(), timeline.tick_rate(),
               timeline.simulation_version(), report.bytes() / 1e6);
  for (const v1::RecordedRound& round : timeline.rounds()) {
    const double seconds =
        static_cast<double>(round.last_tick() - round.first_tick()) / timeline.tick_rate();
    absl::PrintF("  round %d, seed %d: ticks %d to %d (%.1f s), %d deaths, %s\n", round.round(),
                 round.seed(), round.first_tick(), round.last_tick(), seconds, round.deaths(),
                 OutcomeText(round));
  }
  if (!timeline.cannot_resimulate().empty()) absl::PrintF("%s\n", timeline.cannot_resimulate());
  if (!report.has_verification()) return;
  const v1::Verification& result = report.verification();
  if (result.has_first_difference()) {
    absl::PrintF("it does not replay: the first difference is in round %d, %s\n",
                 result.first_difference().round(), result.difference());
  } else {
    absl::PrintF("all %d ticks give their recorded hashes (hash %s)\n", result.ticks(),
                 result.hash());
  }
}

v1::ReplayReport OutlineOf(const Recording& recording) {
  v1::ReplayReport report;
  report.set_bytes(static_cast<double>(recording.file().bytes()));
  *report.mutable_timeline() = recording.timeline();
  for (v1::RecordedRound& round : *report.mutable_timeline()->mutable_rounds()) round.clear_marks();
  return report;
}

class ReplayCommand final : public Subcommand {
 public:
  std::string name() const override { return "replay"; }
  std::string summary() const override {
    return "Summarizes, verifies, explains or serves a recording";
  }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"FILE", &request_.input, "A recording, from --record", "", true},
        {"--verify", &verifies_, "Simulates it again, and checks every tick's hash"},
        {"--serve", &serves_, "Plays it to viewers"},
        {"--explain", &explained_, "Prints, as JSON, why that soldier does what it does at --tick",
         "NAME"},
        {"--save", &save_path_, "Saves --tick; `run` or `serve` that with --set to branch", "FILE"},
        OverwriteFlag(&overwrites_),
        {"--tick", &tick_, "For --explain and --save (the round's last)", "N"},
        {"--round", &round_, "For --explain and --save (1)", "N"},
        {"--threads", &threads_, "Threads to use; 0 is one a core", "N", false, 0, 1024},
        JsonFlag(&json_)};
    std::ranges::copy(serving_.Flags(), std::back_inserter(flags));
    return flags;
  }

  std::vector<Flag> Settings() override { return serves_ ? serving_.Flags() : std::vector<Flag>(); }

  absl::StatusOr<ExitCode> Run() override {
    const bool wants_moment = !explained_.empty() || !save_path_.empty();
    if ((verifies_ && serves_) || (wants_moment && (verifies_ || serves_)))
      return BadInput("give only one of --verify, --serve, and --explain or --save");
    if ((tick_ || round_) && !wants_moment)
      return BadInput("--tick and --round are for --explain and --save");
    if (!serves_ && serving_ != Serving()) return BadInput("the flags of a server need --serve");
    if (overwrites_ && save_path_.empty()) return BadInput("--overwrite is for --save");
    const Output save{"--save", save_path_, Output::Kind::kSave, overwrites_};
    RETURN_IF_ERROR(CheckOutputs({&save, 1}, {&request_.input, 1}));
    ASSIGN_OR_RETURN(const std::shared_ptr<const Recording> recording, LoadRecording(request_));
    if (serves_) return Serve(recording);
    return wants_moment ? UseMoment(recording) : Report(recording);
  }

 private:
  absl::StatusOr<ExitCode> Serve(const std::shared_ptr<const Recording>& recording) const {
    if (const std::string& why = recording->timeline().cannot_resimulate(); !why.empty())
      PrintWarning(request_.input + ": " + why);
    DefaultMatch match{
        .load = [&](Executor& /*executor*/) { return MatchContent{.recording = recording}; }};
    match.request.set_match_id("default");
    match.request.set_input(request_.input);
    return serving_.Run(match, threads_, json_);
  }

  absl::StatusOr<ExitCode> UseMoment(const std::shared_ptr<const Recording>& recording) const {
    v1::Moment at = TickOfRound(round_.value_or(1), tick_.value_or(0));
    for (const v1::RecordedRound& round : recording->timeline().rounds()) {
      if (!tick_ && round.round() == at.round()) at.set_tick(round.last_tick());
    }
    ThreadPool pool(threads_);
    ASSIGN_OR_RETURN(const std::unique_ptr<Resimulation> resimulation, Resimulation::Of(recording));
    ASSIGN_OR_RETURN(Checkpoint checkpoint, resimulation->At(at, pool));
    const Match match(std::move(checkpoint));
    if (!explained_.empty()) {
      ASSIGN_OR_RETURN(const v1::Explanation explanation, match.Explain(explained_, pool));
      PrintJson(Shifted(explanation, match.model().level->mesh().origin));
    }
    if (save_path_.empty()) return ExitCode::kSuccess;
    const IfTaken if_taken = overwrites_ ? IfTaken::kReplace : IfTaken::kNextName;
    ASSIGN_OR_RETURN(const std::string path,
                     match.Save(save_path_, if_taken, recording->provenance()));
    WarnIfRenamed(save_path_, path);
    if (json_ && explained_.empty()) {
      v1::ReplayReport report = OutlineOf(*recording);
      report.set_save(path);
      PrintJson(report);
    }
    return ExitCode::kSuccess;
  }

  absl::StatusOr<ExitCode> Report(const std::shared_ptr<const Recording>& recording) const {
    v1::ReplayReport report = OutlineOf(*recording);
    if (verifies_) {
      ThreadPool pool(threads_);
      ASSIGN_OR_RETURN(const std::unique_ptr<Resimulation> resimulation,
                       Resimulation::Of(recording));
      ProgressBar progress;
      progress.OnPhase("verifying");
      ASSIGN_OR_RETURN(*report.mutable_verification(), resimulation->Verify(pool, &progress));
    }
    if (json_) {
      PrintJson(report);
    } else {
      PrintReplayReport(report);
    }
    // A recording that was only cut short passes, since nothing that was written is lost.
    const bool damaged = verifies_ && absl::IsDataLoss(recording->file().damage());
    return damaged || report.verification().has_first_difference() ? ExitCode::kCheckFailed
                                                                   : ExitCode::kSuccess;
  }

  LoadRequest request_{.warn = PrintWarning};
  Serving serving_;
  std::string explained_;
  std::string save_path_;
  std::optional<uint32_t> tick_;
  std::optional<uint32_t> round_;
  int threads_ = 0;
  bool overwrites_ = false;
  bool verifies_ = false;
  bool serves_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeReplayCommand() { return std::make_unique<ReplayCommand>(); }

}  // namespace enfilade
