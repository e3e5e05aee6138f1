#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "core/base/system/thread_pool.h"
#include "core/defs/compile/expectations.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/progress_bar.h"
#include "server/cli/verbs/subcommands.h"
#include "server/tools/expect/clause_text.h"
#include "server/tools/expect/junit.h"
#include "server/tools/expect/trial.h"

namespace enfilade {
namespace {

std::string ShellWord(const std::string& word) {
  const auto is_plain = [](char letter) {
    return absl::ascii_isalnum(letter) ||
           std::string_view("_-./=,:").find(letter) != std::string_view::npos;
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  return "'" + absl::StrReplaceAll(word, {{"'", "'\\''"}}) + "'";
}

std::string CommandToRecord(const LoadRequest& request, uint32_t seed, double seconds) {
  std::string command = absl::StrCat("enfilade run ", ShellWord(request.input), " --seed ", seed);
  for (const std::string& set : request.sets) absl::StrAppend(&command, " --set ", ShellWord(set));
  const auto add_number = [&](const char* flag, std::optional<double> number) {
    if (number) absl::StrAppendFormat(&command, " %s %.15g", flag, *number);
  };
  if (request.flip_faces) command += " --flip-faces";
  if (request.up) absl::StrAppend(&command, " --up ", ShellWord(*request.up));
  add_number("--scale", request.scale);
  add_number("--agent-radius", request.agent_radius);
  add_number("--cell-size", request.cell_size);
  add_number("--seconds", seconds);
  return absl::StrCat(command, " --record seed-", seed, ".rec");
}

class TestCommand final : public Subcommand {
 public:
  std::string name() const override { return "test"; }
  std::string summary() const override {
    return "Checks the `expect` clauses of scenarios over many seeds";
  }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForLevel();
    flags.front() = {"SCENARIO", &scenarios_, "Scenario files or built-in names", "", true};
    flags.push_back({"--seeds", &options_.seeds, "How many matches of each", "N", false, 1, 1e6});
    flags.push_back({"--seed", &options_.first_seed, "The first seed", "N", false, 0, UINT32_MAX});
    flags.push_back(
        {"--seconds", &options_.seconds, "Gives a match up after this long", "S", false, 1, 1e7});
    flags.push_back({"--junit", &junit_path_, "Writes the results as JUnit XML", "FILE"});
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    RETURN_IF_ERROR(input_.CheckOutputs({{"--junit", junit_path_}}));
    // All are loaded first, so that a fault in the last does not cost the others' matches.
    ThreadPool pool(input_.threads());
    std::vector<std::shared_ptr<const Model>> models;
    for (const std::string& scenario : scenarios_) {
      ASSIGN_OR_RETURN(models.emplace_back(), Load(scenario, pool));
    }
    RETURN_IF_ERROR(input_.CheckOutputs({{"--junit", junit_path_}}));

    v1::TestReport report;
    int clauses = 0;
    int failures = 0;
    for (size_t i = 0; i < models.size(); ++i) {
      ASSIGN_OR_RETURN(const v1::ScenarioResult result, Test(scenarios_[i], models[i], pool));
      if (!json_) std::cout << ScenarioResultText(result) << std::flush;
      clauses += result.clauses_size();
      failures += std::ranges::count(result.clauses(), false, &v1::ClauseResult::passed);
      *report.add_scenarios() = result;
    }
    report.set_passed(failures == 0);
    if (json_) {
      PrintJson(report);
    } else {
      std::cout << clauses - failures << " passed, " << failures << " failed\n";
    }
    if (!junit_path_.empty()) RETURN_IF_ERROR(WriteWholeFile(junit_path_, JUnitXml(report)));
    return report.passed() ? ExitCode::kSuccess : ExitCode::kCheckFailed;
  }

 private:
  LoadRequest RequestFor(const std::string& scenario) const {
    LoadRequest request = input_.request();
    request.input = scenario;
    return request;
  }

  absl::StatusOr<std::shared_ptr<const Model>> Load(const std::string& scenario,
                                                    Executor& executor) const {
    ProgressBar progress;
    ASSIGN_OR_RETURN(auto model, LoadModel(RequestFor(scenario), executor, &progress));
    if (model->rules.expectations->clauses.empty()) {
      return BadInput("%s has no `expect` clauses, so there is nothing to test", scenario);
    }
    RETURN_IF_ERROR(CheckTrial(*model, options_));
    return model;
  }

  absl::StatusOr<v1::ScenarioResult> Test(const std::string& scenario,
                                          const std::shared_ptr<const Model>& model,
                                          Executor& executor) const {
    ProgressBar progress;
    progress.OnPhase("fighting");
    ASSIGN_OR_RETURN(Trial trial, RunTrial(model, options_, executor, &progress));
    progress.OnDone();
    for (const std::string& error : trial.script_errors) PrintWarning("script error: " + error);
    trial.result.set_input(scenario);
    for (v1::ClauseResult& clause : *trial.result.mutable_clauses()) {
      if (clause.passed()) continue;
      clause.set_reproduce(
          CommandToRecord(RequestFor(scenario), clause.failing_seeds(0), options_.seconds));
    }
    return trial.result;
  }

  InputFlags input_;
  std::vector<std::string> scenarios_;
  TrialOptions options_;
  std::string junit_path_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeTestCommand() { return std::make_unique<TestCommand>(); }

}  // namespace enfilade
