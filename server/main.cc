// The `enfilade` program: parses the command line and runs one verb.
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include <CLI/CLI.hpp>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/synchronization/mutex.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/level/rays/bvh.h"
#include "server/cli/console.h"
#include "server/cli/settings.h"
#include "server/cli/verbs/subcommands.h"
#include "server/ops/log.h"

namespace enfilade {
namespace {

using Verbs = std::vector<std::unique_ptr<Subcommand>>;

Verbs AllVerbs() {
  Verbs verbs;
  verbs.push_back(MakeServeCommand());
  verbs.push_back(MakeRunCommand());
  verbs.push_back(MakeReplayCommand());
  verbs.push_back(MakeBakeCommand());
  verbs.push_back(MakeQueryCommand());
  verbs.push_back(MakeCheckCommand());
  verbs.push_back(MakeTestCommand());
  verbs.push_back(MakeCompareCommand());
  verbs.push_back(MakeMergeCommand());
  verbs.push_back(MakeTuneCommand());
  verbs.push_back(MakeNewCommand());
  verbs.push_back(MakeListCommand());
  verbs.push_back(MakeHealthCommand());
  verbs.push_back(MakeTicketCommand());
  return verbs;
}

// The parser's own range check lets NaN through.
CLI::Validator Between(double min, double max) {
  const auto check = [min, max](const std::string& text) -> std::string {
    double value = 0;
    if (absl::SimpleAtod(text, &value) && value >= min && value <= max) return "";
    return absl::StrFormat("'%s' is not a number from %.10g to %.10g", text, min, max);
  };
  return {check, ""};
}

void AddFlag(const Flag& flag, CLI::App& app) {
  const auto add = [&]<typename T>(T* variable) {
    if constexpr (std::is_same_v<T, bool>) {
      return app.add_flag(flag.name, *variable, flag.help);
    } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      return app.add_option(flag.name, *variable, flag.help)->allow_extra_args(flag.name[0] != '-');
    } else if constexpr (requires { variable->has_value(); }) {
      return app.add_option(flag.name, *variable, flag.help);
    } else {
      return app.add_option(flag.name, *variable, flag.help)->capture_default_str();
    }
  };
  CLI::Option* option =
      std::visit(add, flag.variable)->type_name(flag.value_name)->required(flag.required);
  if (flag.max > flag.min) option->check(Between(flag.min, flag.max));
}

ExitCode Fail(const std::string& message) {
  for (const absl::string_view line : absl::StrSplit(message, '\n')) {
    if (LogIsJson()) {
      LogError(std::string(line));
    } else {
      std::cerr << "error: " << line << '\n';
    }
  }
  return ExitCode::kBadInput;
}

// The parser only says that a word was not expected.
std::string UnknownWord(const CLI::App& app, const Verbs& verbs) {
  const std::vector<std::string> extras = app.remaining(true);
  if (extras.empty()) return "";
  const std::string word = extras.front().substr(0, extras.front().find('='));
  std::vector<std::string> names;
  for (const auto& verb : verbs) {
    if (app.get_subcommands().empty()) names.push_back(verb->name());
    if (!app.got_subcommand(verb->name())) continue;
    for (const Flag& flag : verb->Flags()) {
      if (flag.name[0] == '-' && word[0] == '-') names.push_back(flag.name);
    }
  }
  return "'" + word + "' was not expected" + Suggestion(word, names);
}

absl::StatusOr<ExitCode> RunVerb(Subcommand& verb, const CLI::App& parser) {
  const auto was_given = [&](const Flag& flag) {
    const CLI::Option* option = parser.get_option_no_throw(flag.name);
    return option != nullptr && option->count() > 0;
  };
  RETURN_IF_ERROR(ApplySettings(verb.Settings(), was_given));
  try {
    return verb.Run();
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("there is not enough memory for this input");
  }
}

ExitCode ParseAndRun(int argc, char** argv) {
  // A file that reaches a limit of size is then an error to report, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
  if (const char* simd = std::getenv("ENFILADE_SIMD"); simd != nullptr && *simd != 0) {
    if (simd != std::string_view("sse2")) return Fail("ENFILADE_SIMD can only be sse2");
    UseBaselineInstructions();
  }

  CLI::App app("Enfilade, a headless combat simulation server.", "enfilade");
  app.set_version_flag("--version", "enfilade " ENFILADE_VERSION);
  app.require_subcommand(0, 1);
  const Verbs verbs = AllVerbs();
  for (const auto& verb : verbs) {
    CLI::App& parser = *app.add_subcommand(verb->name(), verb->summary());
    for (const Flag& flag : verb->Flags()) AddFlag(flag, parser);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return ExitCode::kSuccess;
  } catch (const CLI::ParseError& error) {
    const std::string unknown = UnknownWord(app, verbs);
    return Fail(unknown.empty() ? error.what() : unknown);
  }

  for (const auto& verb : verbs) {
    if (!app.got_subcommand(verb->name())) continue;
    const absl::StatusOr<ExitCode> result = RunVerb(*verb, *app.get_subcommand(verb->name()));
    return result.ok() ? *result : Fail(MessageOf(result.status()));
  }
  std::cerr << app.help();
  return ExitCode::kBadInput;
}

ExitCode Main(int argc, char** argv) {
  const ExitCode code = ParseAndRun(argc, argv);
  const absl::Status printed = FlushStandardOutput();
  return printed.ok() ? code : Fail(MessageOf(printed));
}

}  // namespace
}  // namespace enfilade

int main(int argc, char** argv) {
  // Debian builds Abseil with this on, which makes each of gRPC's locks walk the stack.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  return static_cast<int>(enfilade::Main(argc, argv));
}
