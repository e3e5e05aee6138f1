// Runs a server around one default match, for `serve` and `replay --serve`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/cli/port_flags.h"
#include "server/cli/subcommand.h"
#include "server/host/control.h"
#include "server/ops/file_watch.h"

namespace enfilade {

struct DefaultMatch {
  v1::CreateMatchRequest request;
  // Loads the match. Its input comes from the command line, and so may be anywhere on disk.
  std::function<absl::StatusOr<MatchContent>(Executor&)> load;
  FileWatch* watch = nullptr;  // If set, the match is loaded again whenever this sees a change.
};

class Serving {
 public:
  std::vector<Flag> Flags();
  // Empty without --results.
  const std::string& results_path() const { return results_path_; }
  bool operator==(const Serving&) const = default;

  // Serves until a signal stops it.
  absl::StatusOr<ExitCode> Run(const DefaultMatch& match, int threads, bool json) const;

 private:
  absl::StatusOr<std::string> CheckedContentFolder(const std::string& input) const;

  PortFlags ports_;
  std::optional<std::string> content_folder_;
  int max_matches_ = kDefaultMaxMatches;
  int max_players_ = kDefaultMaxPlayers;
  int row_bytes_per_second_ = kDefaultRowBytesPerSecond;
  std::string results_path_;
  std::optional<std::string> config_path_;  // Already applied when Run is called.
  std::string log_format_ = "text";
  std::string log_level_ = "info";
  double agones_linger_seconds_ = 30;
  double agones_grace_seconds_ = 30;  // Kubernetes' own default.
};

}  // namespace enfilade
