#include "core/io/stored/file_claim.h"

#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/status.h"
#include "core/base/system/output_file.h"

namespace enfilade {
namespace {

bool HoldsBytes(const std::string& path) {
  std::error_code ignored;
  return !IsStream(path) && std::filesystem::is_regular_file(path, ignored) &&
         !std::filesystem::is_empty(path, ignored);
}

std::string NumberedPath(std::filesystem::path path, int number) {
  return path.replace_extension(std::to_string(number) + path.extension().string());
}

}  // namespace

absl::Status CheckHoldsOnly(const std::string& path, FileKind kind) {
  if (!HoldsBytes(path) || KindOfSignature(path) == kind) return absl::OkStatus();
  return BadInput("%s is not a %s, and will not be overwritten",
                  std::filesystem::path(path).filename().string(), NounOf(kind));
}

absl::StatusOr<std::unique_ptr<FileClaim>> FileClaim::Take(const std::string& path, FileKind kind,
                                                           IfTaken if_taken) {
  RETURN_IF_ERROR(CheckHoldsOnly(path, kind));
  const bool replaces = if_taken == IfTaken::kReplace;
  for (int number = 1;; ++number) {
    std::unique_ptr<FileClaim> claim(
        new FileClaim(number == 1 ? path : NumberedPath(path, number)));
    std::error_code ignored;
    if (number > 1 && std::filesystem::is_symlink(claim->path_, ignored)) continue;
    if (!replaces && HoldsBytes(claim->path_)) continue;
    claim->descriptor_ = open(claim->path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (claim->descriptor_ < 0) return claim->CannotWrite();
    if (IsStream(path)) return claim;

    claim->is_locked_ = flock(claim->descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    // Another writer may have come and gone since the first look.
    if (claim->is_locked_ && (replaces || !HoldsBytes(claim->path_))) return claim;
    if (replaces)
      return absl::FailedPreconditionError(claim->name() + ": another match is writing it");
  }
}

FileClaim::~FileClaim() {
  if (is_locked_ && !HoldsBytes(path_)) unlink(path_.c_str());
  if (descriptor_ >= 0) close(descriptor_);
}

std::string FileClaim::name() const { return std::filesystem::path(path_).filename(); }

absl::Status FileClaim::CannotWrite() const {
  return BadInput("%s: cannot write it: %s", name(), std::generic_category().message(errno));
}

}  // namespace enfilade
