#include "server/ops/small_file.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/base/status.h"

namespace enfilade {

absl::StatusOr<std::string> ReadSmallFile(const std::string& path) {
  constexpr std::streamsize kMostBytes = 1 << 20;
  std::string bytes(kMostBytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  if (file) file.read(bytes.data(), kMostBytes + 1);
  if (!file.is_open() || file.bad()) {
    return BadInput("cannot read %s: %s", path, std::generic_category().message(errno));
  }
  if (file.gcount() > kMostBytes) return BadInput("%s is over 1 MB", path);
  return bytes.substr(0, file.gcount());
}

}  // namespace enfilade
