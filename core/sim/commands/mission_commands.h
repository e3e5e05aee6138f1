// Checks and carries out the commands of mission_commands.proto. commands.h calls these.
#pragma once

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

absl::Status CheckMissionCommand(const Model& model, const State& state,
                                 const v1::Command& command);

// Applies any of those commands but `activate`, which has to place bodies.
void ApplyMissionCommand(const Model& model, const v1::Command& command, State& state);

inline constexpr int kMostRounds = 1'000'000;

// An index into the weapons for a player, and into the weapon skills for the AI.
absl::StatusOr<int> WeaponFor(const Rules& rules, const Character& character,
                              const std::string& name);

absl::Status CheckPlayerSignal(const Rules& rules, const std::string& name);

}  // namespace enfilade
