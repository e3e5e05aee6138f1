#include <filesystem>

#include "core/base/status.h"
#include "server/cli/input_flags.h"
#include "server/cli/match_content.h"
#include "server/cli/serving.h"
#include "server/cli/subcommands.h"

namespace enfilade {
namespace {

class ServeCommand final : public Subcommand {
 public:
  std::string name() const override { return "serve"; }
  std::string summary() const override { return "Hosts matches for players and spectators"; }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back(SeedFlag(&seed_));
    std::ranges::copy(serving_.Flags(), std::back_inserter(flags));
    flags.push_back(
        {"--watch", &watches_, "Applies saved changes of the files to the running match"});
    flags.push_back(RecordFlag(&record_path_));
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  std::vector<Flag> Settings() override { return Flags(); }

  absl::StatusOr<ExitCode> Run() override {
    RETURN_IF_ERROR(input_.CheckOutput(record_path_));
    FileWatch watch;
    if (watches_) input_.OnRead([&](const std::string& path) { watch.Add(path); });
    DefaultMatch match{.load = [&](Executor& executor) { return Load(executor); },
                       .watch = watches_ ? &watch : nullptr};
    match.request.set_match_id("default");
    match.request.set_input(input_.request().input);
    if (seed_) match.request.set_seed(*seed_);
    return serving_.Run(match, input_.threads(), json_);
  }

 private:
  absl::StatusOr<MatchContent> Load(Executor& executor) {
    ASSIGN_OR_RETURN(Start start, input_.LoadStart(executor));
    MatchContent content = ContentOf(std::move(start));
    content.record_path = loaded_before_ ? NextRecordPath() : record_path_;
    loaded_before_ = true;
    return content;
  }

  // A match that --watch starts again is recorded beside the first: NAME.2.rec, and so on.
  std::string NextRecordPath() const {
    std::filesystem::path path(record_path_);
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(path, ignored); ++number) {
      path = record_path_;
      path.replace_extension(std::to_string(number) + path.extension().string());
    }
    return path;
  }

  InputFlags input_{"demo"};
  Serving serving_;
  std::optional<uint32_t> seed_;
  std::string record_path_;
  bool watches_ = false;
  bool json_ = false;
  bool loaded_before_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeServeCommand() { return std::make_unique<ServeCommand>(); }

}  // namespace enfilade
