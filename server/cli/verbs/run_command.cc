#include <iostream>
#include <set>
#include <string>

#include "core/api/match.h"
#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "core/base/system/thread_pool.h"
#include "core/defs/schema/coordinates.h"
#include "core/io/load/input.h"
#include "core/sim/event_messages.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/interruption.h"
#include "server/cli/progress_bar.h"
#include "server/cli/verbs/subcommands.h"
#include "server/recording/recorder.h"
#include "server/tools/report/conduct.h"
#include "server/tools/report/run_report.h"
#include "server/tools/report/series.h"
#include "server/tools/report/tick_profile.h"
#include "server/tools/report/trace.h"

namespace enfilade {
namespace {

// The files that a run writes as it goes. Either may be left out.
class RunLogs {
 public:
  absl::Status Open(const std::string& events_path, const std::string& trace_path) {
    if (!events_path.empty()) {
      ASSIGN_OR_RETURN(events_, OutputFile::Open(events_path));
    }
    if (!trace_path.empty()) {
      ASSIGN_OR_RETURN(trace_, OutputFile::Open(trace_path));
      trace_->Write(kTraceHeader);
    }
    return absl::OkStatus();
  }

  void Record(const Model& model, const State& state) {
    if (trace_) trace_->Write(TraceRows(model, state));
    if (!events_) return;
    for (const Event& event : state.events)
      events_->Write(ToJson(Shifted(ToMessage(model, state, event), model.level->mesh().origin)) +
                     "\n");
  }

  absl::Status Commit() {
    absl::Status status = events_ ? events_->Commit() : absl::OkStatus();
    if (trace_) status.Update(trace_->Commit());
    return status;
  }

 private:
  std::unique_ptr<OutputFile> events_;
  std::unique_ptr<OutputFile> trace_;
};

// What the script prints, and each of its errors once.
void PrintScriptOutput(const Model& model, const State& state, std::set<std::string>& errors) {
  for (const Event& event : state.events) {
    if (event.As<MissionEvent>() == nullptr && event.As<ScriptErrorEvent>() == nullptr &&
        event.As<PrintedEvent>() == nullptr)
      continue;
    const v1::Event message = ToMessage(model, state, event);
    if (message.has_script_error() && errors.insert(message.script_error().message()).second)
      std::cerr << "script error: " << message.script_error().message() << '\n';
    const auto& data = message.emitted().data().fields();
    if (message.emitted().name() == "print" && data.contains("text"))
      absl::FPrintF(stderr, "%.2f s: %s\n", model.rules.rate.Seconds(state.tick),
                    data.at("text").string_value());
  }
}

class RunCommand final : public Subcommand {
 public:
  std::string name() const override { return "run"; }
  std::string summary() const override { return "Runs a match as fast as it can, with no network"; }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back(SeedFlag(&seed_));
    flags.push_back({"--seconds", &seconds_,
                     "Stops after this much simulated time (600, or a mode's time limit)", "S",
                     false, 0, 1e7});
    flags.push_back({"--events", &events_path_, "Writes every event as JSON Lines", "FILE"});
    flags.push_back(
        {"--trace", &trace_path_, "Writes every living character in every tick as CSV", "FILE"});
    flags.push_back(RecordFlag(&record_path_));
    flags.push_back({"--save", &save_path_,
                     "Saves the match where it stops, for `run` or `serve` to go on with", "FILE"});
    flags.push_back(OverwriteFlag(&overwrites_));
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    RETURN_IF_ERROR(CheckFiles());
    ThreadPool pool(input_.threads());
    ASSIGN_OR_RETURN(Start start, input_.LoadStart(pool));
    if (start.saved && seed_) return BadInput("--seed: a save has its own");
    Match simulation = start.saved ? Match(start.model, *std::move(start.saved))
                                   : Match(start.model, seed_.value_or(1));
    RETURN_IF_ERROR(CheckFiles());
    NoteInterruptions();
    RunLogs logs;
    RETURN_IF_ERROR(logs.Open(events_path_, trace_path_));
    std::unique_ptr<Recorder> recorder;
    if (!record_path_.empty()) {
      ASSIGN_OR_RETURN(recorder,
                       Recorder::Open(record_path_, if_taken(), simulation, start.provenance));
      WarnIfRenamed(record_path_, recorder->file().path());
    }

    const v1::RunReport report = Play(simulation, pool, logs, recorder.get());
    // One file's failure must not cost the others.
    absl::Status written = Save(simulation, start.provenance);
    if (recorder) written.Update(recorder->Close(simulation));
    written.Update(logs.Commit());
    if (json_) {
      PrintJson(report);
    } else {
      std::cout << RunReportText(*start.model, report);
    }
    RETURN_IF_ERROR(written);
    if (Interruption() == 0) return ExitCode::kSuccess;
    PrintWarning(
        absl::StrFormat("interrupted; everything is written up to tick %d", report.ticks()));
    return ExitCodeOfSignal(Interruption());
  }

 private:
  absl::Status CheckFiles() const {
    if (StoredKindOf(input_.request()) == FileKind::kRecording)
      return KindOfInput(input_.request()).status();
    if (overwrites_ && record_path_.empty() && save_path_.empty())
      return BadInput("--overwrite is for --record and --save");
    return input_.CheckOutputs({{"--events", events_path_},
                                {"--trace", trace_path_},
                                {"--record", record_path_, Output::Kind::kRecording, overwrites_},
                                {"--save", save_path_, Output::Kind::kSave, overwrites_}});
  }

  // Another process may take a name after it was checked. Neither match is then lost.
  IfTaken if_taken() const { return overwrites_ ? IfTaken::kReplace : IfTaken::kNextName; }

  absl::Status Save(const Match& simulation, const Provenance& provenance) const {
    if (save_path_.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::string path, simulation.Save(save_path_, if_taken(), provenance));
    WarnIfRenamed(save_path_, path);
    return absl::OkStatus();
  }

  v1::RunReport Play(Match& simulation, Executor& executor, RunLogs& logs,
                     Recorder* recorder) const {
    const std::shared_ptr<const Model>& model = simulation.base_model();
    const State& state = simulation.state();
    const Tick last_tick =
        state.tick + model->rules.rate.Ticks(seconds_.value_or(SecondsToAllow(model->rules, 600)));
    TickProfile profile;
    ConductMeter conduct;
    std::vector<v1::Command> commands;
    if (state.tick == 0) commands = simulation.OpeningCommands();
    std::set<std::string> errors;
    ProgressBar progress;
    progress.OnPhase("fighting");
    while (state.tick < last_tick && !state.outcome.ended && Interruption() == 0) {
      simulation.Step(commands, executor, &profile);
      if (recorder != nullptr) recorder->AddTick(simulation, commands);
      commands.clear();
      PrintScriptOutput(*model, state, errors);
      profile.Count(simulation.counts());
      conduct.Observe(simulation.model(), state);
      logs.Record(*model, state);
      progress.OnProgress(static_cast<int>(state.tick), static_cast<int>(last_tick));
    }
    v1::RunReport report = ReportOnMatch(*model, state);
    report.mutable_script_errors()->Add(errors.begin(), errors.end());
    *report.mutable_perf() = profile.Report(model->rules.rate);
    *report.mutable_conduct() = conduct.counts().Report(model->rules.rate);
    return report;
  }

  InputFlags input_;
  std::optional<uint32_t> seed_;
  std::optional<double> seconds_;
  std::string events_path_;
  std::string trace_path_;
  std::string record_path_;
  std::string save_path_;
  bool overwrites_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace enfilade
