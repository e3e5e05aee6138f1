// enfilade-bots: plays on a server with many clients, and reports how they were served.

#include <cmath>
#include <iostream>
#include <string>

#include <CLI/CLI.hpp>
#include <absl/strings/str_format.h>
#include <google/protobuf/util/json_util.h>

#include "clients/bots/swarm.h"

namespace {

using enfilade::v1::BotsReport;

constexpr int kExitFailed = 1;
constexpr int kExitBadInput = 2;

std::string AsJson(const BotsReport& report) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  google::protobuf::util::MessageToJsonString(report, &json, options);
  return json + "\n";
}

std::string AsText(const BotsReport& report) {
  return absl::StrFormat(
      "connected      %d\n"
      "errors         %d\n"
      "snapshots      %d (%.2f%% delivered, %d skipped)\n"
      "inputs         %d\n"
      "snapshot age   %.2f ms median, %.2f ms p99\n"
      "input latency  %.2f ms median, %.2f ms p99\n"
      "received       %.0f bytes a bot a second\n"
      "kills          %d\n"
      "deaths         %d\n",
      report.connected(), report.errors(), report.snapshots(), 100 * report.delivered_share(),
      report.skipped_snapshots(), report.inputs(), report.snapshot_age_ms().p50(),
      report.snapshot_age_ms().p99(), report.input_latency_ms().p50(),
      report.input_latency_ms().p99(), report.bytes_per_bot_per_second(), report.kills(),
      report.deaths());
}

int Play(const enfilade::bots::SwarmOptions& options, bool json) {
  const absl::StatusOr<BotsReport> report = enfilade::bots::RunSwarm(options);
  if (!report.ok()) {
    std::cerr << "error: no Enfilade server answers at " << options.target << ": "
              << report.status().message() << "\n";
    return kExitFailed;
  }
  std::cout << (json ? AsJson(*report) : AsText(*report));
  for (const std::string& error : report->error_messages()) std::cerr << "error: " << error << "\n";
  if (report->fell_behind()) {
    std::cerr << "warning: the bots fell behind for want of CPU, so the server may be faster than "
                 "these figures; use fewer, or another machine\n";
  }
  return report->errors() == 0 && report->connected() == options.bots ? 0 : kExitFailed;
}

}  // namespace

int main(int argc, char** argv) {
  enfilade::bots::SwarmOptions options;
  bool json = false;
  CLI::App app("Plays on an Enfilade server with many clients, and reports how they were served.",
               "enfilade-bots");
  app.option_defaults()->always_capture_default();
  app.add_option("--target", options.target, "The server's HOST:PORT");
  app.add_option("--bots", options.bots, "How many, each on its own connection")
      ->check(CLI::Range(1, 4096));
  app.add_option("--seconds", options.seconds, "How long to play");
  app.add_option("--faction", options.faction, "The side to join; unset, the server balances them");
  app.add_option("--seed", options.seed, "For the bots' aim and strolls");
  app.add_flag("--plain", options.plain, "Take plain snapshots instead of compact ones");
  app.add_flag("--json", json, "Print the report as JSON");
  try {
    app.parse(argc, argv);
    if (!std::isfinite(options.seconds) || options.seconds <= 0) {
      throw CLI::ValidationError("--seconds", "expected a number above 0");
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitBadInput;
  }
  return Play(options, json);
}
