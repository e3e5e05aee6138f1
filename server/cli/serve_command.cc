#include <iostream>
#include <memory>
#include <string>
#include <utility>

#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "server/cli/input_flags.h"
#include "server/cli/subcommands.h"
#include "server/match/courier.h"
#include "server/match/match.h"
#include "server/match/real_time_driver.h"
#include "server/match/registry.h"
#include "server/ops/log.h"
#include "server/ops/signals.h"
#include "server/rpc/rpc_server.h"
#include "server/web/web_server.h"

namespace enfilade {
namespace {

class ServeCommand final : public Subcommand {
 public:
  std::string name() const override { return "serve"; }
  std::string summary() const override { return "Hosts a match for players and spectators"; }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForScenario();
    flags.push_back(SeedFlag(&seed_));
    flags.push_back(
        {"--listen", &listen_, "Where to serve gRPC; port 0 picks a free one", "HOST:PORT"});
    flags.push_back(
        {"--http", &http_, "Where to serve the viewer, HTTP and WebSockets", "HOST:PORT"});
    flags.push_back({"--insecure", &insecure_, "Allows an address that other machines can reach"});
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    // Before the bake, which can be long.
    ASSIGN_OR_RETURN(const ListenAddress address, CheckedAddress("--listen", listen_));
    ASSIGN_OR_RETURN(const ListenAddress http_address, CheckedAddress("--http", http_));
    ThreadPool pool(input_.threads());
    ASSIGN_OR_RETURN(std::shared_ptr<const Model> model, input_.LoadModel(pool));
    const auto match = std::make_shared<Match>(std::move(model), MatchOptions{.seed = seed_});
    MatchRegistry registry;
    RETURN_IF_ERROR(registry.Add(match));

    CatchStopSignals();
    Courier courier(/*threads=*/pool.workers() / 2);
    ASSIGN_OR_RETURN(const auto server, RpcServer::Start(address, registry, courier));
    CallTable calls;
    AddMatchCalls(registry, calls);
    ASSIGN_OR_RETURN(const auto web,
                     WebServer::Start(http_address, registry, courier, std::move(calls)));
    RealTimeDriver driver(match, pool, courier);
    Announce(server->address().ToString(), web->address(), match->info());

    const std::string signal(WaitForStopSignal());
    const PaceCounts pace = driver.Stop();
    courier.EndAll(absl::UnavailableError("the server is shutting down on " + signal));
    LogInfo(absl::StrFormat("stopping on %s after %d ticks: %d overran, %d were given up", signal,
                            pace.ticks, pace.overruns, pace.dropped));
    return ExitCode::kSuccess;
  }

 private:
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
  uint32_t seed_ = 1;
  bool insecure_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeServeCommand() { return std::make_unique<ServeCommand>(); }

}  // namespace enfilade
