// Where the readers of levels and definitions get their bytes.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include <absl/status/statusor.h>

namespace enfilade {

class Files {
 public:
  virtual ~Files() = default;

  // An error names the path. A file over `max_bytes` is refused before memory is spent on it.
  virtual absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const = 0;

  // Up to `count` bytes from `offset`, and fewer where the file ends: for a look at a file that may
  // be too large to hold.
  virtual absl::StatusOr<std::string> ReadPart(const std::string& path, size_t offset,
                                               size_t count) const;
};

class DiskFiles final : public Files {
 public:
  absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const override;
  absl::StatusOr<std::string> ReadPart(const std::string& path, size_t offset,
                                       size_t count) const override;
};

class MemoryFiles final : public Files {
 public:
  MemoryFiles() = default;
  explicit MemoryFiles(std::map<std::string, std::string> files) : files_(std::move(files)) {}

  void Add(const std::string& path, std::string bytes) { files_[path] = std::move(bytes); }
  absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const override;

 private:
  std::map<std::string, std::string> files_;
};

// The path that `relative` means when it is written inside `file`.
std::string PathBeside(std::string_view file, std::string_view relative);

}  // namespace enfilade
