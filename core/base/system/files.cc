#include "core/base/system/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <absl/strings/match.h>

#include "core/base/status.h"

namespace enfilade {
namespace {

absl::Status NoSuchFile(const std::string& path) {
  return absl::NotFoundError(path + ": no such file");
}

absl::Status CheckFileSize(const std::string& path, size_t bytes, size_t max_bytes) {
  if (bytes <= max_bytes) return absl::OkStatus();
  return BadInput("%s: the file has %d bytes, and the limit is %d", path, bytes, max_bytes);
}

// Windows takes a name in any letter case, so a scenario from there may have the wrong one.
std::string HintOfOtherCase(const std::filesystem::path& path) {
  const std::string name = path.filename();
  std::error_code error;
  std::filesystem::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".",
                                            error);
  for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::string other = entry->path().filename();
    if (other != name && absl::EqualsIgnoreCase(other, name))
      return "; did you mean '" + other + "'?";
  }
  return "";
}

absl::StatusOr<size_t> SizeOnDisk(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found)
    return absl::NotFoundError(MessageOf(NoSuchFile(path)) + HintOfOtherCase(path));
  if (error) return BadInput("%s: %s", path, error.message());
  if (std::filesystem::is_directory(status)) return BadInput("%s: is a folder, not a file", path);
  if (!std::filesystem::is_regular_file(status)) return BadInput("%s: not a regular file", path);

  const size_t size = std::filesystem::file_size(path, error);
  if (error) return BadInput("%s: %s", path, error.message());
  return size;
}

absl::StatusOr<std::string> BytesOnDisk(const std::string& path, size_t offset, size_t count) {
  std::string bytes(count, '\0');
  std::ifstream stream(path, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(offset));
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(count))) {
    return BadInput("%s: cannot read it: %s", path, std::generic_category().message(errno));
  }
  return bytes;
}

}  // namespace

absl::StatusOr<std::string> Files::ReadPart(const std::string& path, size_t offset,
                                            size_t count) const {
  ASSIGN_OR_RETURN(const std::string bytes, Read(path, SIZE_MAX));
  return bytes.substr(std::min(offset, bytes.size()), count);
}

absl::StatusOr<std::string> DiskFiles::Read(const std::string& path, size_t max_bytes) const {
  ASSIGN_OR_RETURN(const size_t size, SizeOnDisk(path));
  RETURN_IF_ERROR(CheckFileSize(path, size, max_bytes));
  return BytesOnDisk(path, 0, size);
}

absl::StatusOr<std::string> DiskFiles::ReadPart(const std::string& path, size_t offset,
                                                size_t count) const {
  ASSIGN_OR_RETURN(const size_t size, SizeOnDisk(path));
  offset = std::min(offset, size);
  return BytesOnDisk(path, offset, std::min(count, size - offset));
}

absl::StatusOr<std::string> MemoryFiles::Read(const std::string& path, size_t max_bytes) const {
  const auto found = files_.find(path);
  if (found == files_.end()) return NoSuchFile(path);
  RETURN_IF_ERROR(CheckFileSize(path, found->second.size(), max_bytes));
  return found->second;
}

std::string PathBeside(std::string_view file, std::string_view relative) {
  return (std::filesystem::path(file).parent_path() / relative).lexically_normal().string();
}

}  // namespace enfilade
