#include "server/host/matches/script_error_log.h"

#include <absl/strings/str_format.h>

namespace enfilade {

std::vector<std::string> ScriptErrorLog::AfterTick(const std::vector<std::string>& errors,
                                                   double seconds) {
  std::vector<std::string> lines;
  for (const std::string& error : errors) {
    Source& source = sources_[error.substr(0, error.find(": "))];
    if (source.logged.contains(error)) continue;
    if (source.logged.size() < kMostFromOneLine) {
      source.logged.insert(error);
      lines.push_back(error);
    } else {
      ++source.held_back;
      source.last_held_back = error;
    }
  }
  if (!sources_.empty()) seconds_ += seconds;
  if (seconds_ < kPeriodSeconds) return lines;

  for (const auto& [place, source] : sources_) {
    if (source.held_back == 0) continue;
    lines.push_back(absl::StrFormat("%s (the last of %d more from that line)",
                                    source.last_held_back, source.held_back));
  }
  *this = {};
  return lines;
}

void ScriptErrorLog::ForgetLogged() {
  for (auto& [place, source] : sources_) source.logged.clear();
}

}  // namespace enfilade
