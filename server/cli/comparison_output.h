// What `compare` and `merge` make of a comparison's matches.
#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "enfilade/v1/compare_shard.pb.h"
#include "enfilade/v1/death_accounts.pb.h"
#include "server/cli/outputs.h"
#include "server/cli/subcommand.h"

namespace enfilade {

class ComparisonOutput {
 public:
  // Adds --html and --json.
  void AddFlags(std::vector<Flag>& flags);

  bool json() const { return json_; }
  const std::string& html_path() const { return html_path_; }

  std::vector<Output> files() const { return {{"--html", html_path_}}; }

  absl::Status Write(const v1::CompareShard& matches, const v1::DeathAccounts& deaths);

 private:
  bool json_ = false;
  std::string html_path_;
};

// Prints each error of a script, if there were any. Figures from such matches cannot be trusted, so
// the command has then failed.
ExitCode ReportScriptErrors(const v1::CompareShard& matches);

}  // namespace enfilade
