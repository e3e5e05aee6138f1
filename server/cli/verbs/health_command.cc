#include <algorithm>
#include <csignal>
#include <iostream>

#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "server/cli/port_flags.h"
#include "server/cli/settings.h"
#include "server/cli/verbs/subcommands.h"
#include "server/ops/http_client.h"

namespace enfilade {
namespace {

absl::Status AskIfReady(const ListenAddress& address) {
  HttpQuestion question{.path = "/readyz", .patience = std::chrono::seconds(2)};
  absl::StatusOr<HttpAnswer> answer = AskHttp(address, question);
  if (absl::IsDataLoss(answer.status())) {
    question.tls = true;
    answer = AskHttp(address, question);
  }
  RETURN_IF_ERROR(answer.status());
  if (answer->status == 200) return absl::OkStatus();
  return absl::UnavailableError(absl::StripAsciiWhitespace(answer->body));
}

class HealthCommand final : public Subcommand {
 public:
  std::string name() const override { return "health"; }
  std::string summary() const override { return "Exits with 0 if a server is ready, or else 1"; }

  std::vector<Flag> Flags() override {
    return {{"--http", &http_, "The server's HTTP address", "HOST:PORT"},
            ConfigFlag(&config_path_)};
  }

  // Takes all of a server's settings, so that it can be given the same configuration file.
  std::vector<Flag> Settings() override {
    std::vector<Flag> settings = server_->Settings();
    for (const Flag& own : Flags()) *std::ranges::find(settings, own.name, &Flag::name) = own;
    return settings;
  }

  absl::StatusOr<ExitCode> Run() override {
    absl::StatusOr<ListenAddress> address = ParseListenAddress(http_);
    RETURN_IF_ERROR(Within("--http", address.status()));
    if (address->host == "0.0.0.0") address->host = "127.0.0.1";
    if (address->host == "::") address->host = "::1";

    std::signal(SIGPIPE, SIG_IGN);
    const absl::Status ready = AskIfReady(*address);
    std::cout << address->ToString() << (ready.ok() ? " is ready" : " is not ready: ")
              << ready.message() << '\n';
    return ready.ok() ? ExitCode::kSuccess : ExitCode::kCheckFailed;
  }

 private:
  const std::unique_ptr<Subcommand> server_ = MakeServeCommand();
  std::string http_ = kDefaultHttpAddress;
  std::optional<std::string> config_path_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeHealthCommand() { return std::make_unique<HealthCommand>(); }

}  // namespace enfilade
