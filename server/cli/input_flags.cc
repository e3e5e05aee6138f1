#include "server/cli/input_flags.h"

#include <utility>

#include "server/cli/console.h"
#include "server/cli/progress_bar.h"

namespace enfilade {

InputFlags::InputFlags(std::string default_input)
    : request_{.input = std::move(default_input),
               .cache_dir = DefaultCacheDir(),
               .warn = PrintWarning,
               .on_read = [this](const std::string& path) { paths_read_.push_back(path); }} {}

void InputFlags::OnRead(const std::function<void(const std::string&)>& listener) {
  request_.on_read = [earlier = request_.on_read, listener](const std::string& path) {
    earlier(path);
    listener(path);
  };
}

std::vector<Flag> InputFlags::ForLevel() {
  return {
      {"INPUT", &request_.input, "A scenario file, a built-in name, or an OBJ, glTF or GLB level",
       "", request_.input.empty()},
      {"--set", &request_.sets, "Changes one value of the scenario; may be repeated",
       "KEY.PATH=VALUE"},
      {"--scale", &request_.scale, "Metres for each of the level's units (1)", "FACTOR", false,
       1e-6, 1e6},
      {"--up", &request_.up, "The level's up axis (y)", "y|z"},
      {"--flip-faces", &request_.flip_faces, "Turns every face over, for a floor that faces down"},
      {"--agent-radius", &request_.agent_radius, "How far the navmesh keeps from walls (0.4)",
       "METRES", false, 0.05, 5},
      {"--cell-size", &request_.cell_size, "The bake's resolution (a third of the radius)",
       "METRES", false, 0.01, 5},
      {"--threads", &threads_, "Threads to use; 0 is one a core", "N", false, 0, 1024},
  };
}

std::vector<Flag> InputFlags::ForScenario() {
  std::vector<Flag> flags = ForLevel();
  flags.push_back({"--mode", &request_.mode,
                   "Plays team_deathmatch, domination, capture_the_flag, demolition or a Lua file",
                   "KIND"});
  flags.push_back({"--soldiers", &request_.soldiers,
                   "On a bare level: riflemen in all (24, or 10 in a mode)", "N", false, 2,
                   kMaxCharacters});
  flags.push_back({"--island", &request_.island,
                   "On a bare level: where to fight, as `bake` numbers them (0)", "N"});
  return flags;
}

absl::Status InputFlags::CheckOutputs(const std::vector<Output>& outputs) const {
  std::vector<std::string> inputs = paths_read_;
  inputs.push_back(request_.input);
  return enfilade::CheckOutputs(outputs, inputs);
}

absl::StatusOr<LoadedLevel> InputFlags::LoadLevel(Executor& executor) const {
  ProgressBar progress;
  return enfilade::LoadLevel(request_, executor, &progress);
}

absl::StatusOr<std::shared_ptr<const Model>> InputFlags::LoadModel(Executor& executor) const {
  ProgressBar progress;
  return enfilade::LoadModel(request_, executor, &progress);
}

absl::StatusOr<Start> InputFlags::LoadStart(Executor& executor) const {
  ProgressBar progress;
  return enfilade::LoadStart(request_, executor, &progress);
}

Flag RecordFlag(std::string* path) {
  return {"--record", path, "Records the match, for `enfilade replay`", "FILE"};
}

Flag OverwriteFlag(bool* overwrites) {
  return {"--overwrite", overwrites, "Lets a recording or a save replace an earlier one"};
}

Flag SeedFlag(std::optional<uint32_t>* seed) {
  return {"--seed", seed, "The same seed gives the same match (1)", "N", false, 0, UINT32_MAX};
}

Flag JsonFlag(bool* json) {
  return {"--json", json, "Prints JSON for programs, not text for people"};
}

}  // namespace enfilade
