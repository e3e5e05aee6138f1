// How the matches are doing, for probes, metrics and Agones. Nothing here waits for a tick.
#pragma once

#include <map>
#include <set>
#include <string>

#include <absl/status/status.h>

#include "server/host/matches/registry.h"
#include "server/ops/access/join_gate.h"
#include "server/ops/metrics.h"

namespace enfilade {

// Fails if a match is stuck, or the default one has failed. A halted match is not stuck.
absl::Status CheckHealth(const MatchRegistry& registry);

// Also fails if there is no match to serve, or the server takes no new players.
absl::Status CheckReadiness(const MatchRegistry& registry, const JoinGate& joins);

// Leaves out the count of connections, which the matches do not know.
Census TakeCensus(const MatchRegistry& registry);

// Each name is given as MATCH/NAME.
std::set<std::string> PlayerNames(const MatchRegistry& registry);

// The rounds that have players and have not ended, by the id of their match.
std::map<std::string, uint32_t> RoundsInPlay(const MatchRegistry& registry);

}  // namespace enfilade
