#include "server/cli/results_log.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/base/status.h"
#include "server/cli/console.h"
#include "server/ops/log.h"

namespace enfilade {

absl::Status ResultsLog::Open(const std::string& path) {
  path_ = path;
  // With no buffer, a line is one write, and one that fails is not left to spoil the next.
  file_.rdbuf()->pubsetbuf(nullptr, 0);
  file_.open(path, std::ios::app);
  if (file_) return absl::OkStatus();
  return BadInput("--results: cannot write %s: %s", path, std::generic_category().message(errno));
}

void ResultsLog::Add(const v1::Results& results) {
  const std::string json = ToJson(results);
  const std::lock_guard lock(mutex_);
  if (!results.ticket_holders().empty() ||
      std::ranges::any_of(results.scoreboard(), &v1::ScoreLine::is_player))
    last_with_players_ = json;
  if (!file_.is_open() || file_ << json + "\n") return;
  LogError(absl::StrFormat("cannot write %s: %s; the results were %s", path_,
                           std::generic_category().message(errno), json));
  file_.clear();
}

std::string ResultsLog::LastWithPlayers() const {
  const std::lock_guard lock(mutex_);
  return last_with_players_;
}

}  // namespace enfilade
