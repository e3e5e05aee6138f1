// The flags that several verbs share, and the loading that they ask for.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/system/executor.h"
#include "core/io/load/load.h"
#include "core/io/load/start.h"
#include "server/cli/outputs.h"
#include "server/cli/subcommand.h"

namespace enfilade {

class InputFlags {
 public:
  // With a default, INPUT may be left out.
  explicit InputFlags(std::string default_input = "");
  InputFlags(const InputFlags&) = delete;
  InputFlags& operator=(const InputFlags&) = delete;

  // INPUT, --set, --threads and the options of a level.
  std::vector<Flag> ForLevel();

  // The flags of ForLevel, and the options of a skirmish.
  std::vector<Flag> ForScenario();

  const LoadRequest& request() const { return request_; }
  // `listener` is called with each path that a load tries.
  void OnRead(const std::function<void(const std::string&)>& listener);
  // Sends warnings to `listener` and does not print them. It also gets unused definitions.
  void OnWarning(const std::function<void(const std::string&)>& listener) {
    request_.note = request_.warn;
    request_.warn = request_.on_unused = listener;
  }
  int threads() const { return threads_; }

  // Checks outputs against the files read so far. Call it before loading, and again after.
  absl::Status CheckOutputs(const std::vector<Output>& outputs) const;

  // These show the bake's progress on a terminal. LoadModel and LoadStart also print warnings.
  absl::StatusOr<LoadedLevel> LoadLevel(Executor& executor) const;
  absl::StatusOr<std::shared_ptr<const Model>> LoadModel(Executor& executor) const;
  absl::StatusOr<Start> LoadStart(Executor& executor) const;

 private:
  LoadRequest request_;
  std::vector<std::string> paths_read_;
  int threads_ = 0;
};

Flag SeedFlag(std::optional<uint32_t>* seed);
Flag RecordFlag(std::string* path);
Flag OverwriteFlag(bool* overwrites);
Flag JsonFlag(bool* json);

}  // namespace enfilade
