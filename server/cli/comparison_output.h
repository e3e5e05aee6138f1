// What `compare` and `merge` make of a comparison's matches.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <absl/status/status.h>

#include "core/base/output_file.h"
#include "enfilade/v1/compare_shard.pb.h"
#include "server/cli/subcommand.h"

namespace enfilade {

class ComparisonOutput {
 public:
  // --html and --json.
  void AddFlags(std::vector<Flag>& flags);

  bool json() const { return json_; }
  const std::string& html_path() const { return html_path_; }

  // Before the matches, so that a wrong path costs none of them.
  absl::Status Open();
  absl::Status Write(const v1::CompareShard& matches);

 private:
  bool json_ = false;
  std::string html_path_;
  std::unique_ptr<OutputFile> html_;
};

}  // namespace enfilade
