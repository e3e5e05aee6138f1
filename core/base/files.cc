#include "core/base/files.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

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

}  // namespace

absl::StatusOr<std::string> DiskFiles::Read(const std::string& path, size_t max_bytes) const {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) return NoSuchFile(path);
  if (error) return BadInput("%s: %s", path, error.message());
  if (std::filesystem::is_directory(status)) return BadInput("%s: is a folder, not a file", path);
  if (!std::filesystem::is_regular_file(status)) return BadInput("%s: not a regular file", path);

  const size_t size = std::filesystem::file_size(path, error);
  if (error) return BadInput("%s: %s", path, error.message());
  RETURN_IF_ERROR(CheckFileSize(path, size, max_bytes));

  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    return BadInput("%s: cannot read it: %s", path, std::generic_category().message(errno));
  }
  return bytes;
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
