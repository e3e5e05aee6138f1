// The server's log, on standard error. Any thread may write to it.
#pragma once

#include <string_view>

namespace enfilade {

void LogInfo(std::string_view message);
void LogWarning(std::string_view message);
void LogError(std::string_view message);

}  // namespace enfilade
