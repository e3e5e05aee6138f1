// Checks the files that a command will write, before it does any work that could be lost.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <absl/status/status.h>

namespace enfilade {

struct Output {
  enum class Kind : uint8_t { kReport, kRecording, kSave, kScenario };

  std::string flag;  // Such as "--trace".
  std::string path;  // Empty if the flag was not given.
  Kind kind = Kind::kReport;
  bool overwrites = false;  // One that is not a report may replace another of its kind.
};

// Fails unless each can be written without the loss of anything but an earlier report. `inputs` are
// the paths that the command reads, so check again once it has loaded its scenario.
absl::Status CheckOutputs(std::span<const Output> outputs, std::span<const std::string> inputs);

}  // namespace enfilade
