// Takes a name on disk for a new save or recording, so that no earlier one is lost.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include <absl/status/statusor.h>

#include "core/io/stored/chunk_file.h"

namespace enfilade {

// What to do if the name belongs to a file of the same kind. Any other file is an error.
enum class IfTaken : uint8_t {
  kNextName,  // NAME.2.rec, NAME.3.rec and so on.
  kReplace,
};

// Fails if `path` holds anything but a file of that kind.
absl::Status CheckHoldsOnly(const std::string& path, FileKind kind);

// A file that is open for writing and locked, so that no other match or process takes its name.
// If it is still empty when the claim ends, it is removed.
class FileClaim {
 public:
  static absl::StatusOr<std::unique_ptr<FileClaim>> Take(const std::string& path, FileKind kind,
                                                         IfTaken if_taken);

  FileClaim(const FileClaim&) = delete;
  FileClaim& operator=(const FileClaim&) = delete;
  ~FileClaim();

  const std::string& path() const { return path_; }
  // The file's name without its folder, which clients must not learn.
  std::string name() const;
  int descriptor() const { return descriptor_; }

  // The error for the present `errno`.
  absl::Status CannotWrite() const;

 private:
  explicit FileClaim(std::string path) : path_(std::move(path)) {}

  std::string path_;
  int descriptor_ = -1;
  bool is_locked_ = false;
};

}  // namespace enfilade
