#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <absl/strings/str_split.h>

#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "server/cli/input_flags.h"
#include "server/cli/match_content.h"
#include "server/cli/subcommands.h"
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

class ServeCommand final : public Subcommand {
 public:
  std::string name() const override { return "serve"; }
  std::string summary() const override { return "Hosts matches for players and spectators"; }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back(SeedFlag(&seed_));
    flags.push_back(
        {"--listen", &listen_, "Where to serve gRPC; port 0 picks a free one", "HOST:PORT"});
    flags.push_back(
        {"--http", &http_, "Where to serve the viewer, HTTP and WebSockets", "HOST:PORT"});
    flags.push_back({"--insecure", &insecure_, "Allows an address that other machines can reach"});
    flags.push_back({"--content", &content_folder_,
                     "The only files that matches created by clients can use (INPUT's folder)",
                     "DIR"});
    flags.push_back({"--max-matches", &max_matches_, "How many matches there may be at once", "N",
                     false, 1, 4096});
    flags.push_back(
        {"--watch", &watches_, "Applies saved changes of the files to the running match"});
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    // Before the bake, which can be long.
    ASSIGN_OR_RETURN(const ListenAddress address, CheckedAddress("--listen", listen_));
    ASSIGN_OR_RETURN(const ListenAddress http_address, CheckedAddress("--http", http_));
    ASSIGN_OR_RETURN(const std::string content_folder, CheckedContentFolder());
    ThreadPool pool(input_.threads());
    MatchRegistry registry;
    Courier courier(/*threads=*/pool.workers() / 2);
    Control control(registry, pool, courier,
                    NetworkContentLoader(content_folder, input_.request().cache_dir), max_matches_);
    FileWatch watch;
    if (watches_) input_.OnRead([&](const std::string& path) { watch.Add(path); });
    RETURN_IF_ERROR(HostDefaultMatch(control, pool));
    if (watches_ && watch.empty())
      return BadInput("--watch: '%s' is built in, and has no files; `enfilade new DIR` writes some",
                      input_.request().input);
    const v1::MatchInfo match = registry.Find("").value()->info();

    CatchStopSignals();
    ASSIGN_OR_RETURN(const auto server, RpcServer::Start(address, registry, courier, control));
    ASSIGN_OR_RETURN(const auto web, WebServer::Start(http_address, registry, courier,
                                                      MakeCallTable(registry, control)));
    Announce(server->address().ToString(), web->address(), match);

    if (watches_) watch.Start([&] { Reload(control); });
    const std::string signal(WaitForStopSignal());
    watch.Stop();
    const absl::Status why = absl::UnavailableError("the server is shutting down on " + signal);
    const PaceCounts pace = control.Stop(why);
    courier.EndAll(why);
    LogInfo(absl::StrFormat("stopping on %s after %d ticks: %d overran, %d were given up", signal,
                            pace.ticks, pace.overruns, pace.dropped));
    return ExitCode::kSuccess;
  }

 private:
  v1::CreateMatchRequest DefaultRequest() const {
    v1::CreateMatchRequest request;
    request.set_match_id("default");
    request.set_input(input_.request().input);
    request.set_seed(seed_);
    return request;
  }

  // Its input comes from the command line, and so may be anywhere.
  absl::StatusOr<MatchContent> LoadDefault(Executor& executor) const {
    ASSIGN_OR_RETURN(std::shared_ptr<const Model> model, input_.LoadModel(executor));
    return MatchContent{std::move(model), IsBareLevel(input_.request())};
  }

  absl::Status HostDefaultMatch(Control& control, Executor& executor) const {
    return control
        .Host(DefaultRequest(),
              [&](const v1::CreateMatchRequest&) { return LoadDefault(executor); })
        .status();
  }

  void Reload(Control& control) const {
    SerialExecutor executor;  // The pool is left to the ticks.
    const absl::StatusOr<MatchContent> content = LoadDefault(executor);
    const absl::StatusOr<std::string> obstacle =
        content.ok() ? control.Update(DefaultRequest(), *content) : content.status();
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

  absl::StatusOr<std::string> CheckedContentFolder() const {
    if (!content_folder_) return DefaultContentFolder(input_.request().input);
    std::error_code ignored;
    if (std::filesystem::is_directory(*content_folder_, ignored)) return *content_folder_;
    return BadInput("--content: '%s' is not a folder", *content_folder_);
  }

  absl::StatusOr<ListenAddress> CheckedAddress(const std::string& flag,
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

  void Announce(const std::string& grpc, ListenAddress http, const v1::MatchInfo& match) const {
    LogInfo(absl::StrFormat("serving %s at %d Hz: gRPC on %s, HTTP on %s", input_.request().input,
                            match.tick_rate(), grpc, http.ToString()));
    if (json_) {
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

  InputFlags input_{"demo"};
  std::string listen_ = "127.0.0.1:50051";
  std::string http_ = "127.0.0.1:8080";
  std::optional<std::string> content_folder_;
  int max_matches_ = kDefaultMaxMatches;
  uint32_t seed_ = 1;
  bool insecure_ = false;
  bool watches_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeServeCommand() { return std::make_unique<ServeCommand>(); }

}  // namespace enfilade
