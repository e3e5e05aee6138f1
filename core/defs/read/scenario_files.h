// Merges a scenario's files into one message, each over those that it includes.
#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/system/files.h"
#include "core/defs/read/document.h"
#include "core/defs/schema/faults.h"

namespace enfilade {

namespace v1 {
class Scenario;
}

// The file's text, decoded by DecodeInput.
absl::StatusOr<std::string> ReadDefinitionText(const Files& files, const std::string& path);

// A scenario's own files, and besides them those of any built-in scenario that it includes.
class FilesWithBuiltIns final : public Files {
 public:
  FilesWithBuiltIns(const Files& own, const Files& built_in) : own_(own), built_in_(built_in) {}

  absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const override;

 private:
  const Files& own_;
  const Files& built_in_;
};

class ScenarioFiles {
 public:
  ScenarioFiles(v1::Scenario& scenario, Faults& faults) : scenario_(scenario), faults_(faults) {}

  // `named_at` says where the file was asked for, if another file did.
  absl::Status Merge(const Files& files, const std::string& path, const std::string& named_at);

 private:
  absl::Status Include(const Files& files, const std::string& from, const DocumentNode& node);
  void AnchorPaths(const DocumentNode& root, const std::string& file);

  v1::Scenario& scenario_;
  Faults& faults_;
  std::vector<std::string> open_;
  int included_ = 0;
};

}  // namespace enfilade
