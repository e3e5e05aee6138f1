#include "server/cli/serving.h"

#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <absl/strings/str_split.h>

#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "server/cli/match_content.h"
#include "server/match/control.h"
#include "server/match/courier.h"
#include "server/match/match.h"
#include "server/match/registry.h"
#include "server/ops/file_watch.h"
#include "server/ops/log.h"
#include "server/ops/signals.h"
#include "server/rpc/rpc_server.h"
#include "server/web/web_server.h"

namespace enfilade {
namespace {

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
              uint32_t tick_rate, bool json) {
  LogInfo(absl::StrFormat("serving %s at %d Hz: gRPC on %s, HTTP on %s", input, tick_rate, grpc,
                          http.ToString()));
  if (json) {
    std::cout << absl::StrFormat("{\"grpc\": \"%s\", \"http\": \"%s\"}\n", grpc, http.ToString());
  } else {
    // A browser cannot open the address that stands for all addresses.
    if (http.host == "0.0.0.0" || http.host == "::") http.host = "localhost";
    std::cout << absl::StrFormat(
        "Open http://%s/ to watch or play. Ctrl-C stops.\n"
        "  gRPC:  grpcurl -plaintext %s enfilade.v1.MatchService/Watch\n"
        "  Bots:  enfilade-bots --target %s --bots 8 --seconds 30\n",
        http.ToString(), grpc, grpc);
  }
  std::cout.flush();
}

}  // namespace

std::vector<Flag> Serving::Flags() {
  return {
      {"--listen", &listen_, "Where to serve gRPC; port 0 picks a free one", "HOST:PORT"},
      {"--http", &http_, "Where to serve the viewer, HTTP and WebSockets", "HOST:PORT"},
      {"--insecure", &insecure_, "Allows an address that other machines can reach"},
      {"--content", &content_folder_,
       "The only files that clients' matches can read and write (the input's folder)", "DIR"},
      {"--max-matches", &max_matches_, "How many matches there may be at once", "N", false, 1,
       4096},
  };
}

absl::StatusOr<ExitCode> Serving::Run(const DefaultMatch& match, int threads, bool json) const {
  // Before the bake, which can be long.
  const std::string& input = match.request.input();
  ASSIGN_OR_RETURN(const ListenAddress address, CheckedAddress("--listen", listen_));
  ASSIGN_OR_RETURN(const ListenAddress http_address, CheckedAddress("--http", http_));
  ASSIGN_OR_RETURN(const std::string content_folder, CheckedContentFolder(input));

  ThreadPool pool(threads);
  MatchRegistry registry;
  Courier courier(/*threads=*/pool.workers() / 2);
  Control control(registry, pool, courier, NetworkContentLoader(content_folder, DefaultCacheDir()),
                  {max_matches_, content_folder});
  RETURN_IF_ERROR(
      control.Host(match.request, [&](const auto& /*request*/) { return match.load(pool); })
          .status());
  if (match.watch != nullptr && match.watch->empty())
    return BadInput("--watch: '%s' has no files to edit; `enfilade new DIR` writes some", input);
  const uint32_t tick_rate = registry.Find("").value()->info().tick_rate();

  CatchStopSignals();
  ASSIGN_OR_RETURN(const auto server, RpcServer::Start(address, registry, courier, control));
  ASSIGN_OR_RETURN(const auto web, WebServer::Start(http_address, registry, courier,
                                                    MakeCallTable(registry, control)));
  Announce(server->address().ToString(), web->address(), input, tick_rate, json);
  if (match.watch != nullptr) match.watch->Start([&] { Reload(match, control); });

  const std::string signal(WaitForStopSignal());
  if (match.watch != nullptr) match.watch->Stop();
  const absl::Status why = absl::UnavailableError("the server is shutting down on " + signal);
  const PaceCounts pace = control.Stop(why);
  courier.EndAll(why);
  LogInfo(absl::StrFormat("stopping on %s after %d ticks: %d overran, %d were given up", signal,
                          pace.ticks, pace.overruns, pace.dropped));
  return ExitCode::kSuccess;
}

absl::StatusOr<std::string> Serving::CheckedContentFolder(const std::string& input) const {
  if (!content_folder_) return DefaultContentFolder(input);
  std::error_code ignored;
  if (std::filesystem::is_directory(*content_folder_, ignored)) return *content_folder_;
  return BadInput("--content: '%s' is not a folder", *content_folder_);
}

absl::StatusOr<ListenAddress> Serving::CheckedAddress(const std::string& flag,
                                                      const std::string& text) const {
  absl::StatusOr<ListenAddress> address = ParseListenAddress(text);
  RETURN_IF_ERROR(Within(flag, address.status()));
  if (!address->IsLoopback() && !insecure_) {
    return BadInput(
        "%s: other machines can reach %s, and the server has no authentication or "
        "encryption; add --insecure to listen there anyway",
        flag, text);
  }
  RETURN_IF_ERROR(Within(flag, CheckCanListen(*address)));
  return address;
}

}  // namespace enfilade
