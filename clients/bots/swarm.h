// Plays with many bots at once, each on its own connection, and measures how they are served.
#pragma once

#include <cstdint>
#include <string>

#include <absl/status/statusor.h>

#include "clients/cpp/client.h"
#include "enfilade/v1/bots_report.pb.h"

namespace enfilade::bots {

struct SwarmOptions {
  std::string target = "127.0.0.1:50051";
  client::ClientOptions client;
  std::string faction;  // Empty lets the server balance the sides.
  int bots = 8;
  double seconds = 10;
  double warm_up_seconds = 0;  // Played first, and left out of the figures.
  uint32_t seed = 1;
  bool plain = false;  // Asks for the plain encoding instead of the compact one.

  // Bots that misbehave, besides `bots`.
  int stalled = 0;
  int flooding = 0;
  int churning = 0;
};

// Fails only if the server does not answer the first calls. Later errors are in the report.
absl::StatusOr<v1::BotsReport> RunSwarm(const SwarmOptions& options);

}  // namespace enfilade::bots
