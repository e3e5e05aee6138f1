#include "core/base/system/output_file.h"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <unistd.h>

#include "core/base/status.h"

namespace enfilade {
namespace {

absl::Status CannotWrite(const std::string& path, int error) {
  return BadInput("%s: cannot write it: %s", path, std::generic_category().message(error));
}

}  // namespace

bool IsStream(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored) || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

std::string ResolvedPath(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  std::filesystem::path target = std::filesystem::absolute(path, ignored);
  // weakly_canonical does not follow a link to a file that has yet to be made.
  for (int links = 0; links < kMostLinks && std::filesystem::is_symlink(target, ignored); ++links)
    target = target.parent_path() / std::filesystem::read_symlink(target, ignored);
  const std::filesystem::path resolved = std::filesystem::weakly_canonical(target, ignored);
  return resolved.empty() ? target : resolved;
}

absl::StatusOr<std::unique_ptr<OutputFile>> OutputFile::Open(const std::string& path) {
  std::unique_ptr<OutputFile> file(new OutputFile);
  file->path_ = path;

  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return CannotWrite(path, EISDIR);
  if (IsStream(path)) {
    file->stream_ = std::fopen(path.c_str(), "ab");
  } else {
    // Renaming onto a symbolic link would replace the link and not the file that it names.
    if (std::filesystem::is_symlink(path, ignored)) file->path_ = ResolvedPath(path);
    file->draft_path_ = absl::StrFormat("%s.%d.part", file->path_, gettid());
    file->stream_ = std::fopen(file->draft_path_.c_str(), "wb");
  }
  if (file->stream_ == nullptr) return CannotWrite(path, errno);
  return file;
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!draft_path_.empty()) std::remove(draft_path_.c_str());
}

void OutputFile::Write(std::string_view bytes) {
  if (error_ != 0 || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) error_ = errno;
}

absl::Status OutputFile::Commit() {
  if (std::fclose(stream_) != 0 && error_ == 0) error_ = errno;
  stream_ = nullptr;
  if (error_ != 0) return CannotWrite(path_, error_);
  if (!draft_path_.empty() && std::rename(draft_path_.c_str(), path_.c_str()) != 0) {
    return CannotWrite(path_, errno);
  }
  draft_path_.clear();
  return absl::OkStatus();
}

absl::Status WriteWholeFile(const std::string& path, std::string_view bytes) {
  ASSIGN_OR_RETURN(const std::unique_ptr<OutputFile> file, OutputFile::Open(path));
  file->Write(bytes);
  return file->Commit();
}

}  // namespace enfilade
