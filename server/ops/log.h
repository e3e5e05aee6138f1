// The server's log, on standard error. Any thread may write to it.
#pragma once

#include <string>
#include <string_view>

#include <absl/status/status.h>

namespace enfilade {

// `format` is "text" or "json", and `level` is "info", "warning" or "error". Until this is called,
// they are the first of each.
absl::Status ConfigureLog(const std::string& format, const std::string& level);

// If the log is JSON, nothing else should be written to standard error.
bool LogIsJson();

void LogInfo(std::string_view message);
void LogWarning(std::string_view message);
void LogError(std::string_view message);

}  // namespace enfilade
