// The well-behaved bots' run, and what they measure.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "clients/bots/histogram.h"
#include "clients/bots/swarm.h"
#include "clients/bots/timing.h"

namespace enfilade::bots {

struct Tally {
  uint32_t snapshots = 0;
  uint32_t skipped = 0;
  uint32_t inputs = 0;
  uint32_t kills = 0;
  uint32_t deaths = 0;
  uint32_t objectives = 0;
  uint64_t bytes = 0;
  // How far the match advanced, and how long that took the server. Pauses between rounds are out.
  uint64_t ticks = 0;
  double tick_seconds = 0;
  Histogram snapshot_age;
  Histogram input_latency;
  Histogram think_time;
  absl::Status status;

  // All but the status.
  void Add(const Tally& other);
};

struct PlayerSetup {
  const SwarmOptions& options;
  const std::vector<v1::SpawnInfo>& spawns;
  Clock::time_point measure_from;
};

// Plays the bots numbered `first`, `first + step` and so on, each until the stop or an error.
std::vector<Tally> PlayWell(const PlayerSetup& setup, int first, int step,
                            const std::stop_token& stop);

}  // namespace enfilade::bots
