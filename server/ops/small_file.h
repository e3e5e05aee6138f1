// Reads the files that an operator names: tokens, certificates and configuration.
#pragma once

#include <string>

#include <absl/status/statusor.h>

namespace enfilade {

// Reads up to 1 MB. The file may be a pipe. The error names the path and the cause.
absl::StatusOr<std::string> ReadSmallFile(const std::string& path);

}  // namespace enfilade
