// The files that a request may reach.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "core/base/files.h"

namespace enfilade {

// Paths are relative to `folder`, and cannot leave it, whether by "..", by being absolute or by a
// symbolic link. Hidden files are out of reach too. With a folder of "", it is the whole disk.
class ContentFiles final : public Files {
 public:
  explicit ContentFiles(std::string folder, std::function<void(const std::string&)> on_read = {})
      : folder_(std::move(folder)), on_read_(std::move(on_read)) {}

  absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const override;
  absl::StatusOr<std::string> ReadPart(const std::string& path, size_t offset,
                                       size_t count) const override;

  // Where that file is on the disk, for a reader that opens it itself.
  absl::StatusOr<std::string> Locate(const std::string& path) const;

 private:
  using DiskRead = std::function<absl::StatusOr<std::string>(const std::string& real_path)>;
  absl::StatusOr<std::string> ReadBy(const std::string& path, const DiskRead& read) const;

  std::string folder_;
  std::function<void(const std::string&)> on_read_;
};

}  // namespace enfilade
