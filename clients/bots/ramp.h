// Finds the most bots with which a server holds its tick rate.
#pragma once

#include <functional>

#include "clients/bots/swarm.h"

namespace enfilade::bots {

struct RampOptions {
  int max_bots = 1024;
  double added_age_ms = 0;  // What an added latency adds to a snapshot's age, at most.
  std::function<void(const v1::RampReport::Step&)> on_step;
};

// Begins with `swarm.bots`. Each step is a new swarm, which plays for `swarm.seconds`.
absl::StatusOr<v1::BotsReport> RunRamp(SwarmOptions swarm, const RampOptions& options);

}  // namespace enfilade::bots
