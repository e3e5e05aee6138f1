#include "server/cli/serving.h"

#include <filesystem>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <thread>

#include <absl/strings/str_split.h>

#include "core/base/status.h"
#include "core/base/system/thread_pool.h"
#include "server/cli/outputs.h"
#include "server/cli/results_log.h"
#include "server/cli/settings.h"
#include "server/host/control.h"
#include "server/host/match_content.h"
#include "server/host/matches/live_match.h"
#include "server/host/matches/registry.h"
#include "server/host/matches/vitals.h"
#include "server/host/sessions/send_pool.h"
#include "server/ops/agones.h"
#include "server/ops/file_watch.h"
#include "server/ops/log.h"
#include "server/ops/metrics.h"
#include "server/ops/signals.h"
#include "server/rpc/rpc_server.h"
#include "server/web/web_server.h"

namespace enfilade {
namespace {

// The time to exit, from when the recordings are closed. Each port gives its clients a second.
constexpr std::chrono::milliseconds kLongestFarewell(2500);

void Reload(const DefaultMatch& match, Control& control) {
  SerialExecutor executor;  // The pool is left to the ticks.
  const absl::StatusOr<MatchContent> content = match.load(executor);
  const absl::StatusOr<std::string> obstacle =
      content.ok() ? control.Update(match.request, *content) : content.status();
  if (!obstacle.ok()) {
    for (const absl::string_view line : absl::StrSplit(obstacle.status().message(), '\n'))
      LogError(std::string(line));
    LogWarning("the changes were not applied; the old definitions stay");
  } else if (obstacle->empty()) {
    LogInfo("the changes were applied to the running match");
  } else {
    LogInfo("the match was started again, for a change to " + *obstacle);
  }
}

void Announce(const std::string& grpc, ListenAddress http, const std::string& input,
              uint32_t tick_rate, bool tls, bool json) {
  LogInfo(absl::StrFormat("serving %s at %d Hz: gRPC on %s, HTTP on %s", input, tick_rate, grpc,
                          http.ToString()));
  if (json) {
    std::cout << absl::StrFormat("{\"grpc\": \"%s\", \"http\": \"%s\"}\n", grpc, http.ToString());
  } else {
    // A browser cannot open the address that stands for all addresses.
    if (http.host == "0.0.0.0" || http.host == "::") http.host = "localhost";
    std::cout << absl::StrFormat(
        "Open %s://%s/ to watch or play. Ctrl-C stops.\n"
        "  gRPC:  grpcurl %s%s enfilade.v1.MatchService/Watch\n"
        "  Bots:  enfilade-bots --target %s --bots 8 --seconds 30\n",
        tls ? "https" : "http", http.ToString(), tls ? "" : "-plaintext ", grpc, grpc);
  }
  std::cout.flush();
}

ServerCondition ConditionOf(const MatchRegistry& registry, const ResultsLog& results) {
  return {.healthy = CheckHealth(registry).ok(),
          .has_matches = TakeCensus(registry).matches > 0,
          .players = PlayerNames(registry),
          .results = results.LastWithPlayers()};
}

// Lets those who are playing finish their rounds. It leaves enough of the grace period to stop in,
// and another signal cuts it short.
void FinishRounds(const MatchRegistry& registry, JoinGate& joins, double grace_seconds) {
  constexpr double kSecondsToStop = 5;
  constexpr std::chrono::milliseconds kLookPeriod(50);
  constexpr std::chrono::milliseconds kTimeToSendResults(500);
  joins.Close();
  std::map<std::string, uint32_t> awaited = RoundsInPlay(registry);
  const std::chrono::duration<double> patience(grace_seconds - kSecondsToStop);
  if (awaited.empty() || patience.count() <= 0) return;
  CatchAnotherStopSignal();
  LogInfo(absl::StrFormat("SIGTERM: waiting up to %g s for rounds to finish", patience.count()));
  const Instant began = Clock::now();
  while (!awaited.empty()) {
    if (HasStopSignal() || Clock::now() - began > patience) return;
    std::this_thread::sleep_for(kLookPeriod);
    const std::map<std::string, uint32_t> rounds = RoundsInPlay(registry);
    std::erase_if(awaited,
                  [&](const auto& round) { return std::ranges::count(rounds, round) == 0; });
  }
  std::this_thread::sleep_for(kTimeToSendResults);
}

// Tells the clients why, and closes the recordings. Nothing that is left is worth a long wait.
void StopMatches(const std::string& signal, Control& control, SendPool& send_pool) {
  const absl::Status why = absl::UnavailableError("the server is shutting down on " + signal);
  send_pool.EndAll(why);
  const PaceCounts pace = control.Stop(why);
  LogInfo(absl::StrFormat("stopping on %s after %d ticks: %d overran, %d were given up", signal,
                          pace.ticks, pace.overruns, pace.dropped));
  ExitAfter(kLongestFarewell,
            static_cast<int>(RecordingFailures() == 0 ? ExitCode::kSuccess : ExitCode::kBadInput));
}

}  // namespace

std::vector<Flag> Serving::Flags() {
  std::vector<Flag> flags = ports_.Flags();
  const std::vector<Flag> own = {
      {"--content", &content_folder_,
       "The only files that clients' matches can read and write (the input's folder)", "DIR"},
      {"--max-matches", &max_matches_, "How many matches there may be at once", "N", false, 1,
       4096},
      {"--max-players", &max_players_,
       "How many seats a match has, counting those of players who may resume", "N", false, 1,
       kMaxCharacters},
      {"--row-budget", &row_bytes_per_second_,
       "The bytes a second that each player gets for characters' rows", "BYTES", false, 1000, 1e8},
      {"--results", &results_path_, "Adds a line of JSON for each match that is played to its end",
       "FILE"},
      ConfigFlag(&config_path_),
      {"--log-format", &log_format_, "How the log is written", "text|json"},
      {"--log-level", &log_level_, "The least that is logged", "info|warning|error"},
      {"--agones-linger", &agones_linger_seconds_,
       "Under Agones, the session ends this long after the last player leaves", "SECONDS", false, 0,
       1e9},
      {"--agones-grace", &agones_grace_seconds_,
       "The pod's terminationGracePeriodSeconds, in which rounds may finish after SIGTERM",
       "SECONDS", false, 0, 1e9},
  };
  flags.insert(flags.end(), own.begin(), own.end());
  return flags;
}

absl::StatusOr<ExitCode> Serving::Run(const DefaultMatch& match, int threads, bool json) const {
  RETURN_IF_ERROR(ConfigureLog(log_format_, log_level_));
  ExitOnStopSignals();
  // The settings are checked before the bake, which can be long.
  const std::string& input = match.request.input();
  ASSIGN_OR_RETURN(const std::optional<ListenAddress> sidecar, FindAgonesSidecar());
  ASSIGN_OR_RETURN(const Ports ports, ports_.Load());
  ASSIGN_OR_RETURN(const std::string content_folder, CheckedContentFolder(input));

  ContentFolder content{content_folder, ports_.SecretFiles()};
  if (config_path_) content.secrets.push_back(*config_path_);

  ResultsLog results;
  RETURN_IF_ERROR(CheckOutputs(std::vector<Output>{{"--results", results_path_}}, content.secrets));
  if (!results_path_.empty()) RETURN_IF_ERROR(results.Open(results_path_));

  ThreadPool pool(threads);
  CountPoolCpu(pool);
  MatchRegistry registry;
  SendPool send_pool(/*threads=*/pool.workers() / 2);
  Control control(registry, pool, send_pool, NetworkContentLoader(content, DefaultCacheDir()),
                  {max_matches_, content_folder, max_players_,
                   [&](const v1::Results& ended) { results.Add(ended); }, row_bytes_per_second_});
  const auto load = [&](const v1::CreateMatchRequest& /*request*/) {
    absl::StatusOr<MatchContent> loaded = match.load(pool);
    CatchStopSignals();  // From here on there may be a recording to close.
    return loaded;
  };
  RETURN_IF_ERROR(control.Host(match.request, load).status());
  if (match.watch != nullptr && match.watch->empty())
    return BadInput("--watch: '%s' has no files to edit; `enfilade new DIR` writes some", input);
  const uint32_t tick_rate = registry.Find("").value()->info().tick_rate();

  ASSIGN_OR_RETURN(const auto server,
                   RpcServer::Start(ports.grpc, registry, send_pool, control, ports.policy));
  ASSIGN_OR_RETURN(const auto web,
                   WebServer::Start(ports.http, registry, send_pool,
                                    MakeCallTable(registry, control), ports.policy));
  Announce(server->address().ToString(), web->address(), input, tick_rate,
           ports.policy.tls.has_value(), json);
  if (match.watch != nullptr) match.watch->Start([&] { Reload(match, control); });
  std::optional<Agones> agones;
  if (sidecar)
    agones.emplace(*sidecar, agones_linger_seconds_,
                   [&] { return ConditionOf(registry, results); });

  const std::string signal(WaitForStopSignal());
  if (agones && signal == "SIGTERM")
    FinishRounds(registry, *ports.policy.joins, agones_grace_seconds_);
  if (agones) agones->Stop();
  StopMatches(signal, control, send_pool);
  if (match.watch != nullptr) match.watch->Stop();
  if (RecordingFailures() > 0)
    return absl::DataLossError("a recording stopped before its match did; the log says why");
  return ExitCode::kSuccess;
}

absl::StatusOr<std::string> Serving::CheckedContentFolder(const std::string& input) const {
  if (!content_folder_) return DefaultContentFolder(input);
  std::error_code ignored;
  if (std::filesystem::is_directory(*content_folder_, ignored)) return *content_folder_;
  return BadInput("--content: '%s' is not a folder", *content_folder_);
}

}  // namespace enfilade
