#include <array>
#include <iostream>
#include <string>

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include "core/base/status.h"
#include "core/base/system/thread_pool.h"
#include "core/base/text.h"
#include "core/defs/schema/coordinates.h"
#include "enfilade/v1/reports.pb.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/verbs/subcommands.h"
#include "server/tools/plan/level_report.h"

namespace enfilade {
namespace {

absl::Status AnswerQuery(const std::vector<std::string>& words, const LoadedLevel& loaded,
                         RouteSearch& search) {
  const std::vector<std::string> verbs = {"path", "sight", "sound"};
  const std::string& verb = words.front();
  if (std::ranges::count(verbs, verb) == 0) {
    return BadInput("'%s' is not a query%s", verb, Suggestion(verb, verbs));
  }
  std::array<double, 6> numbers{};
  if (words.size() != numbers.size() + 1) return BadInput("write it as: %s X Y Z X Y Z", verb);
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (!absl::SimpleAtod(words[i + 1], &numbers[i]) || !(std::abs(numbers[i]) <= 1e9)) {
      return BadInput("'%s' is not a finite number within a million kilometres", words[i + 1]);
    }
  }

  const glm::dvec3 origin = loaded.level->mesh().origin;
  const Vec3 from = glm::dvec3(numbers[0], numbers[1], numbers[2]) - origin;
  const Vec3 to = glm::dvec3(numbers[3], numbers[4], numbers[5]) - origin;
  if (verb == "path") {
    PrintJson(Shifted(AnswerPath(*loaded.level, search, from, to, loaded.links, loaded.blockers),
                      origin));
  } else if (verb == "sound") {
    PrintJson(
        Shifted(AnswerSound(*loaded.level, from, to, loaded.blockers, loaded.acoustics), origin));
  } else {
    PrintJson(AnswerSight(*loaded.level, from, to, loaded.blockers));
  }
  return absl::OkStatus();
}

class QueryCommand final : public Subcommand {
 public:
  std::string name() const override { return "query"; }
  std::string summary() const override {
    return "Answers lines of `path`, `sight` or `sound`, each with X Y Z X Y Z, on standard input";
  }
  std::vector<Flag> Flags() override { return input_.ForLevel(); }

  absl::StatusOr<ExitCode> Run() override {
    ThreadPool pool(input_.threads());
    ASSIGN_OR_RETURN(const LoadedLevel loaded, input_.LoadLevel(pool));
    for (const std::string& warning : loaded.imported.warnings) PrintWarning(warning);
    for (const std::string& note : loaded.imported.notes) PrintWarning(note);
    for (const std::string& warning : loaded.level->warnings()) PrintWarning(warning);
    RouteSearch search(loaded.level->navmesh());

    // A bad line gets an answer too, so that answers stay in step with questions.
    ExitCode exit_code = ExitCode::kSuccess;
    std::string line;
    for (int number = 1; FlushStandardOutput().ok() && std::getline(std::cin, line); ++number) {
      const std::vector<std::string> words =
          absl::StrSplit(DecodeText(line), absl::ByAnyChar(" \t\n"), absl::SkipEmpty());
      if (words.empty()) continue;
      const absl::Status status = AnswerQuery(words, loaded, search);
      if (status.ok()) continue;
      v1::QueryError error;
      error.set_error(absl::StrFormat("line %d: %s", number, MessageOf(status)));
      PrintJson(error);
      std::cerr << "error: " << error.error() << '\n';
      exit_code = ExitCode::kBadInput;
    }
    return exit_code;
  }

 private:
  InputFlags input_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeQueryCommand() { return std::make_unique<QueryCommand>(); }

}  // namespace enfilade
