// A file that appears whole or not at all, so that a failed command damages nothing.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

namespace enfilade {

// Whether `path` names a device, a pipe or an open descriptor, such as /dev/stdout. Writing to one
// replaces nothing.
bool IsStream(const std::string& path);

// The absolute path of the file that writing to `path` would make or replace, past any links.
std::string ResolvedPath(const std::string& path);

// Writes beside `path` and renames on Commit. Without a Commit, what was written is removed.
// A stream is written directly.
class OutputFile {
 public:
  static absl::StatusOr<std::unique_ptr<OutputFile>> Open(const std::string& path);

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // A failure is reported by Commit.
  void Write(std::string_view bytes);
  absl::Status Commit();

 private:
  OutputFile() = default;

  std::string path_;
  std::string draft_path_;  // Empty when writing directly, and once committed.
  std::FILE* stream_ = nullptr;
  int error_ = 0;
};

absl::Status WriteWholeFile(const std::string& path, std::string_view bytes);

}  // namespace enfilade
