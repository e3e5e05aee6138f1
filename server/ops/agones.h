// Tells the Agones sidecar, through its REST API, how this server is doing.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <thread>

#include <absl/status/statusor.h>

#include "server/ops/listen_address.h"

namespace enfilade {

struct ServerCondition {
  bool healthy = true;
  bool has_matches = true;
  std::set<std::string> players;
  std::string results;  // Of the last round that people played, as JSON; or "".
};

// The sidecar's address: loopback, at AGONES_SDK_HTTP_PORT. Nothing if that is unset.
absl::StatusOr<std::optional<ListenAddress>> FindAgonesSidecar();

class Agones {
 public:
  // Starts at once, on its own thread, where it also calls `look`. The session is over when no
  // match is left, or when there were players and there have been none for `linger_seconds`.
  Agones(ListenAddress sidecar, double linger_seconds, std::function<ServerCondition()> look);

  // The server is stopping. Returns at once, and the destructor waits for the last call.
  void Stop() { thread_.request_stop(); }

 private:
  using Clock = std::chrono::steady_clock;

  void Run(const std::stop_token& stop);
  void Report(const ServerCondition& condition, Clock::time_point now);
  bool IsOver(const ServerCondition& condition, Clock::time_point now);
  void PublishResults(const std::string& results);
  void UpdateList(const std::set<std::string>& players);
  std::optional<std::set<std::string>> FetchList();
  // Gives the body of the reply, or nothing on a failure.
  std::optional<std::string> Call(const std::string& path, const std::string& json = "{}",
                                  const std::string& method = "POST");

  const ListenAddress sidecar_;
  const std::chrono::duration<double> linger_;
  const std::function<ServerCondition()> look_;

  bool told_ready_ = false;
  bool told_allocated_ = false;
  bool is_over_ = false;
  bool told_shutdown_ = false;
  std::string told_results_;
  Clock::time_point next_health_;
  std::optional<Clock::time_point> last_had_players_;
  std::optional<std::set<std::string>> listed_;  // Unknown at first, and after a failure.
  std::set<std::string> failing_paths_;          // So that a run of failures is logged once.
  std::jthread thread_;
};

}  // namespace enfilade
