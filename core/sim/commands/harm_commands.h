// The commands of harm_commands.proto: hits, bursts and grenades that come from outside.
#pragma once

#include <absl/status/status.h>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/harm_commands.pb.h"

namespace enfilade {

absl::Status CheckHarm(const Model& model, const State& state, const v1::Damage& damage);
absl::Status CheckHarm(const Model& model, const State& state, const v1::Burst& burst);
absl::Status CheckHarm(const Model& model, const State& state, const v1::ShowGrenade& show);

// Each leaves its effect to the phase of this tick that deals with the real thing.
void ApplyHarm(const v1::Damage& damage, State& state);
void ApplyHarm(const Rules& rules, const v1::Burst& burst, State& state);
void ApplyHarm(const Rules& rules, const v1::ShowGrenade& show, State& state);

}  // namespace enfilade
