// enfilade-bots: plays on a server with many clients, and reports how they were served.

#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

#include <CLI/CLI.hpp>
#include <absl/strings/str_format.h>
#include <absl/synchronization/mutex.h>
#include <sys/resource.h>

#include "clients/bots/ramp.h"
#include "clients/bots/report_text.h"
#include "clients/bots/slow_link.h"
#include "clients/bots/swarm.h"

namespace enfilade::bots {
namespace {

constexpr int kExitFailed = 1;
constexpr int kExitBadInput = 2;
constexpr int kMostBots = 4096;
constexpr double kMostSeconds = 1e9;
constexpr double kMostDelayMilliseconds = 2000;

struct Flags {
  SwarmOptions swarm;
  RampOptions ramp;
  Delay delay;
  std::string tls_ca_path;
  bool ramps = false;
  bool json = false;
};

void DeclareFlags(CLI::App& app, Flags& flags) {
  SwarmOptions& swarm = flags.swarm;
  app.add_option("--token", swarm.client.token, "A player's token")->envname("ENFILADE_TOKEN");
  app.add_option("--tls-ca", flags.tls_ca_path, "Use TLS, and trust the certificates in this file")
      ->check(CLI::ExistingFile);
  app.option_defaults()->always_capture_default();
  app.add_option("--target", swarm.target, "The server's HOST:PORT");
  app.add_option("--bots", swarm.bots, "How many, each on its own connection")
      ->check(CLI::Range(1, kMostBots));
  app.add_option("--seconds", swarm.seconds, "How long to play");
  app.add_option("--faction", swarm.faction, "The side to join; unset, the server balances them");
  app.add_option("--seed", swarm.seed, "For the bots' random choices");
  app.add_flag("--plain", swarm.plain, "Take plain snapshots instead of compact ones");
  app.add_option("--latency", flags.delay.latency_ms, "Milliseconds to add to every round trip");
  app.add_option("--jitter", flags.delay.jitter_ms, "Up to this many more, at random");
  app.add_option("--stalled", swarm.stalled, "More bots, which stop reading for seconds on end")
      ->check(CLI::Range(0, kMostBots));
  app.add_option("--flooding", swarm.flooding, "More bots, which send 200 inputs a tick")
      ->check(CLI::Range(0, kMostBots));
  app.add_option("--churning", swarm.churning, "More bots, which keep connecting and leaving")
      ->check(CLI::Range(0, kMostBots));
  CLI::Option* const ramp = app.add_flag(
      "--ramp", flags.ramps, "Find the most bots that hold the tick rate, in steps of --seconds");
  app.add_option("--max-bots", flags.ramp.max_bots, "Where the ramp stops")
      ->check(CLI::Range(1, kMostBots))
      ->needs(ramp);
  app.add_flag("--json", flags.json, "Print the report as JSON");
}

// CLI::Range lets NaN through.
void CheckDelay(const char* flag, double milliseconds) {
  if (milliseconds >= 0 && milliseconds <= kMostDelayMilliseconds) return;
  throw CLI::ValidationError(flag, absl::StrFormat("expected 0 to %g ms", kMostDelayMilliseconds));
}

void CompleteFlags(Flags& flags) {
  const bool has_duration = flags.swarm.seconds > 0 && flags.swarm.seconds <= kMostSeconds;
  if (!has_duration)
    throw CLI::ValidationError("--seconds", "expected a number above 0, up to 1e9");
  CheckDelay("--latency", flags.delay.latency_ms);
  CheckDelay("--jitter", flags.delay.jitter_ms);
  if (!flags.tls_ca_path.empty()) {
    std::ifstream file(flags.tls_ca_path);
    flags.swarm.client.tls_ca.assign(std::istreambuf_iterator<char>(file), {});
    if (flags.swarm.client.tls_ca.empty()) {
      throw CLI::ValidationError("--tls-ca", "the file is empty or unreadable");
    }
  }
  if (const absl::Status status = client::CheckClientOptions(flags.swarm.client); !status.ok()) {
    throw CLI::ValidationError(std::string(status.message()));
  }
}

// Each bot needs a descriptor, or three behind a SlowLink, and the usual soft limit is 1,024.
void AllowManyFiles() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

absl::StatusOr<v1::BotsReport> Measure(Flags flags) {
  const double longest_delay_ms = flags.delay.latency_ms + flags.delay.jitter_ms;
  std::unique_ptr<SlowLink> link;
  if (longest_delay_ms > 0) {
    absl::StatusOr<std::unique_ptr<SlowLink>> opened =
        SlowLink::Open(flags.swarm.target, flags.delay);
    if (!opened.ok()) return opened.status();
    link = *std::move(opened);
    flags.swarm.target = link->address();
    flags.swarm.client.tls_name = link->target_host();
  }
  if (!flags.ramps) return RunSwarm(flags.swarm);
  flags.ramp.added_age_ms = longest_delay_ms / 2;
  flags.ramp.on_step = [](const v1::RampReport::Step& step) { std::cerr << AsText(step); };
  return RunRamp(flags.swarm, flags.ramp);
}

void PrintFailure(const std::string& target, const absl::Status& status) {
  if (absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status)) {
    std::cerr << "error: " << target << " wants a player's token, from --token or ENFILADE_TOKEN";
  } else if (absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status)) {
    std::cerr << "error: no Enfilade server answers at " << target;
  } else {
    std::cerr << "error: cannot play at " << target;
  }
  std::cerr << ": " << status.message() << "\n";
}

int PlayAndReport(const Flags& flags) {
  AllowManyFiles();
  const absl::StatusOr<v1::BotsReport> report = Measure(flags);
  if (!report.ok()) {
    PrintFailure(flags.swarm.target, report.status());
    return kExitFailed;
  }
  std::cout << (flags.json ? AsJson(*report) : AsText(*report)) << std::flush;
  if (!std::cout) {
    std::cerr << "error: the report could not be written to standard output\n";
    return kExitFailed;
  }
  for (const std::string& error : report->error_messages()) std::cerr << "error: " << error << "\n";
  if (report->fell_behind()) {
    std::cerr << "warning: the bots fell behind for want of CPU, so the server may be faster than "
                 "these figures; use fewer, or another machine\n";
  }
  if (flags.ramps) return report->ramp().most_bots() > 0 ? 0 : kExitFailed;
  return report->errors() == 0 && report->connected() == flags.swarm.bots ? 0 : kExitFailed;
}

}  // namespace
}  // namespace enfilade::bots

int main(int argc, char** argv) {
  // Debian builds Abseil with this on, which makes each of gRPC's locks walk the stack.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  enfilade::bots::Flags flags;
  CLI::App app("Plays on an Enfilade server with many clients, and reports how they were served.",
               "enfilade-bots");
  enfilade::bots::DeclareFlags(app, flags);
  try {
    app.parse(argc, argv);
    enfilade::bots::CompleteFlags(flags);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : enfilade::bots::kExitBadInput;
  }
  return enfilade::bots::PlayAndReport(flags);
}
