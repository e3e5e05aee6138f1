// Bots that a server must put up with.
#pragma once

#include <cstdint>
#include <set>
#include <stop_token>
#include <string>

#include "clients/bots/swarm.h"

namespace enfilade::bots {

enum class Misbehavior {
  kStalling,  // Stops reading for 2 s, for 5 s, and for longer than the server waits, in turn.
  kFlooding,  // Sends 200 inputs a tick.
  kChurning,  // Leaves after up to three snapshots, and comes back on a new connection.
};

struct Misdeeds {
  uint32_t joins = 0;
  uint32_t dropped = 0;
  std::set<std::string> reasons;
  uint32_t inputs = 0;
  uint32_t recoveries = 0;
  double slowest_recovery_ms = 0;

  void AddTo(v1::MisbehaviorReport& report) const;
};

// Until the stop, it joins again whenever its stream ends.
Misdeeds Misbehave(Misbehavior kind, const SwarmOptions& options, int number,
                   const std::stop_token& stop);

}  // namespace enfilade::bots
