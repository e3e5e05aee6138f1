// The files that a request may reach.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/system/files.h"

namespace enfilade {

struct ContentFolder {
  std::string path;                  // Empty for the whole disk, with nothing out of reach.
  std::vector<std::string> secrets;  // The server's own files, such as its tokens and its key.
};

// Paths are relative to the folder, and cannot leave it, whether by "..", by being absolute or by a
// symbolic link. An error may quote the file that it is about, so hidden files, secrets, and files
// whose extension is not that of content are out of reach too.
class ContentFiles final : public Files {
 public:
  explicit ContentFiles(ContentFolder folder, std::function<void(const std::string&)> on_read = {})
      : folder_(std::move(folder)), on_read_(std::move(on_read)) {}

  absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const override;
  absl::StatusOr<std::string> ReadPart(const std::string& path, size_t offset,
                                       size_t count) const override;

  // The file's path on disk, for a reader that opens it itself.
  absl::StatusOr<std::string> Locate(const std::string& path) const;

 private:
  using DiskRead = std::function<absl::StatusOr<std::string>(const std::string& real_path)>;
  absl::StatusOr<std::string> ReadBy(const std::string& path, const DiskRead& read) const;

  ContentFolder folder_;
  std::function<void(const std::string&)> on_read_;
};

}  // namespace enfilade
