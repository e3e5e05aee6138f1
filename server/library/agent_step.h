// One step of a learning agent: from an action to a player's input, some ticks, and what came of
// it.
#pragma once

#include <absl/status/status.h>

#include "enfilade/v1/commands.pb.h"
#include "server/library/enfilade.h"
#include "server/library/observation.h"

namespace enfilade {

class LiveMatch;

bool IsFinite(const enfilade_action& action);

// For one thread. It keeps nothing between steps but memory, so it can serve any match.
class alignas(64) AgentStepper {
 public:
  absl::Status Step(LiveMatch& match, const enfilade_agent& agent, const enfilade_action& action,
                    uint32_t ticks, enfilade_observation& observation, enfilade_outcome& outcome);

 private:
  v1::Command input_;
  ObservationScratch scratch_;
};

}  // namespace enfilade
