#include "server/host/match_content.h"

#include <filesystem>
#include <utility>

#include "core/base/status.h"
#include "core/io/load/load.h"

namespace enfilade {
namespace {

absl::Status ReadSkirmishOptions(const v1::CreateMatchRequest& request, LoadRequest& load) {
  if (request.has_soldiers()) {
    if (request.soldiers() < 2 || request.soldiers() > kMaxCharacters) {
      return BadInput("soldiers is %d, and must be from 2 to %d", request.soldiers(),
                      kMaxCharacters);
    }
    load.soldiers = static_cast<int>(request.soldiers());
  }
  if (request.has_island()) {
    if (!std::in_range<int>(request.island())) {
      return BadInput("there is no island %d", request.island());
    }
    load.island = static_cast<int>(request.island());
  }
  return absl::OkStatus();
}

}  // namespace

MatchContent ContentOf(Start start) {
  return {.model = std::move(start.model),
          .provenance = std::move(start.provenance),
          .start = start.saved ? std::make_shared<State>(*std::move(start.saved)) : nullptr,
          .recording = std::move(start.recording)};
}

std::string DefaultContentFolder(const std::string& input) {
  const std::filesystem::path path(input);
  return path.has_parent_path() ? path.parent_path().string() : ".";
}

ContentLoader NetworkContentLoader(ContentFolder content_folder, std::string cache_dir) {
  const LoadRequest base{.content_folder = std::move(content_folder),
                         .cache_dir = std::move(cache_dir)};
  return [base](const v1::CreateMatchRequest& request) -> absl::StatusOr<MatchContent> {
    std::vector<std::string> warnings;
    LoadRequest load = base;
    load.input = request.input();
    load.scenario_yaml = request.scenario_yaml();
    load.sets.assign(request.sets().begin(), request.sets().end());
    load.mode = request.mode();
    load.warn = [&](const std::string& warning) { warnings.push_back(warning); };
    RETURN_IF_ERROR(ReadSkirmishOptions(request, load));

    SerialExecutor executor;  // The pool is left to the ticks.
    ASSIGN_OR_RETURN(Start start, LoadStart(load, executor, nullptr));
    MatchContent content = ContentOf(std::move(start));
    content.warnings = std::move(warnings);
    return content;
  };
}

}  // namespace enfilade
