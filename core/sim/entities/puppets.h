// Characters whom a host game moves. Both functions are for a message that has passed its checks.
#pragma once

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

inline std::string ArchetypeOf(const v1::Puppet& puppet) {
  return puppet.archetype().empty() ? "player" : puppet.archetype();
}

Character PuppetCharacter(const Model& model, const v1::Puppet& puppet);

// Sets the puppet's place, stance, shot and noise. One that is not alive stays where it fell.
void PosePuppet(const Model& model, const v1::Puppet& puppet, Slot slot, State& state);

}  // namespace enfilade
