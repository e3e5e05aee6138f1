#include "server/ops/agones.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <iterator>
#include <mutex>
#include <utility>
#include <vector>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <nlohmann/json.hpp>

#include "core/base/status.h"
#include "server/ops/http_client.h"
#include "server/ops/log.h"

namespace enfilade {
namespace {

constexpr std::chrono::milliseconds kReportPeriod(250);
constexpr std::chrono::seconds kHealthPeriod(2);
constexpr const char* kPlayerListPath = "/v1beta1/lists/players";

std::vector<std::string> NamesOnlyIn(const std::set<std::string>& these,
                                     const std::set<std::string>& those) {
  std::vector<std::string> names;
  std::ranges::set_difference(these, those, std::back_inserter(names));
  return names;
}

std::string SidecarJson(const nlohmann::json& body) {
  return body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

absl::StatusOr<std::optional<ListenAddress>> FindAgonesSidecar() {
  const char* text = std::getenv("AGONES_SDK_HTTP_PORT");
  if (text == nullptr || *text == 0) return std::nullopt;
  int port = 0;
  if (!absl::SimpleAtoi(text, &port) || port < 1 || port > UINT16_MAX) {
    return BadInput("AGONES_SDK_HTTP_PORT: '%s' is not a port from 1 to 65535", text);
  }
  return ListenAddress{"127.0.0.1", port};
}

Agones::Agones(ListenAddress sidecar, double linger_seconds, std::function<ServerCondition()> look)
    : sidecar_(std::move(sidecar)),
      linger_(linger_seconds),
      look_(std::move(look)),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

void Agones::Run(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any sleep;
  while (!stop.stop_requested()) {
    Report(look_(), Clock::now());
    std::unique_lock lock(mutex);
    sleep.wait_for(lock, stop, kReportPeriod, [] { return false; });
  }
  if (told_shutdown_) return;
  PublishResults(look_().results);
  Call("/shutdown");
}

// Whatever fails is still due at the next report, and so is tried again.
void Agones::Report(const ServerCondition& condition, Clock::time_point now) {
  if (!told_ready_) {
    told_ready_ = Call("/ready").has_value();
    if (!told_ready_) return;
    LogInfo("Agones knows that the server is ready");
  }
  if (condition.healthy && now >= next_health_ && Call("/health")) {
    next_health_ = now + kHealthPeriod - kReportPeriod / 2;
  }
  if (told_shutdown_) return;
  is_over_ = is_over_ || IsOver(condition, now);
  // A fleet deletes ready servers as it likes, and players can find one without an allocation.
  if (last_had_players_ && !told_allocated_ && Call("/allocate")) {
    told_allocated_ = true;
    LogInfo("Agones knows that the server is in use");
  }
  PublishResults(condition.results);
  UpdateList(condition.players);
  if (is_over_ && Call("/shutdown")) {
    told_shutdown_ = true;
    LogInfo("Agones knows that the session is over; waiting for SIGTERM");
  }
}

bool Agones::IsOver(const ServerCondition& condition, Clock::time_point now) {
  if (!condition.players.empty()) last_had_players_ = now;
  return !condition.has_matches || (last_had_players_ && now - *last_had_players_ > linger_);
}

// The pod's files go with the pod, so the results are put where a matchmaker is watching already:
// on the GameServer, as the annotation agones.dev/sdk-results.
void Agones::PublishResults(const std::string& results) {
  if (results == told_results_) return;
  if (Call("/metadata/annotation", SidecarJson({{"key", "results"}, {"value", results}}), "PUT"))
    told_results_ = results;
}

// A call that failed may yet have taken effect, so the list is then read again.
void Agones::UpdateList(const std::set<std::string>& players) {
  if (!listed_) listed_ = FetchList();
  if (!listed_) return;
  // A crowd that comes or goes at once must not hold up the next health call.
  const Clock::time_point deadline = Clock::now() + kReportPeriod;
  const auto change = [&](const char* verb, const std::string& name) {
    if (Clock::now() > deadline) return false;
    if (!Call(absl::StrCat(kPlayerListPath, verb), SidecarJson({{"value", name}}))) listed_.reset();
    return listed_.has_value();
  };
  for (const std::string& name : NamesOnlyIn(*listed_, players)) {
    if (!change(":removeValue", name)) return;
    listed_->erase(name);
  }
  for (const std::string& name : NamesOnlyIn(players, *listed_)) {
    if (!change(":addValue", name)) return;
    listed_->insert(name);
  }
}

std::optional<std::set<std::string>> Agones::FetchList() {
  const std::optional<std::string> body = Call(kPlayerListPath, "", "GET");
  if (!body) return std::nullopt;
  const auto list = nlohmann::json::parse(*body, nullptr, /*allow_exceptions=*/false);
  if (!list.is_object()) return std::nullopt;
  std::set<std::string> names;
  for (const nlohmann::json& name : list.value("values", nlohmann::json::array())) {
    if (name.is_string()) names.insert(name.get<std::string>());
  }
  return names;
}

std::optional<std::string> Agones::Call(const std::string& path, const std::string& json,
                                        const std::string& method) {
  const absl::StatusOr<HttpAnswer> answer =
      AskHttp(sidecar_, {.method = method, .path = path, .json = json});
  if (answer.ok() && answer->status == 200) {
    failing_paths_.erase(path);
    return answer->body;
  }
  if (failing_paths_.insert(path).second) {
    constexpr size_t kQuotedBytes = 200;
    const std::string cause =
        answer.ok() ? absl::StrCat(answer->status, " ", answer->body.substr(0, kQuotedBytes))
                    : MessageOf(answer.status());
    LogWarning("the Agones call " + path + " failed: " + cause);
  }
  return std::nullopt;
}

}  // namespace enfilade
