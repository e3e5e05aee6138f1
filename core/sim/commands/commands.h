// Checks and carries out commands. commands.proto says what each one does.
#pragma once

#include <span>

#include <absl/status/status.h>

#include "core/sim/frame.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

absl::Status CheckInput(const v1::PlayerInput& input);

absl::Status CheckDamageCell(const Rules& rules, const ArchetypeRules& victim, WeaponId weapon);

// Whether the damage table covers a newcomer of this kind. At load, it was checked only for the
// archetypes that the scenario spawns.
absl::Status CheckDamageCells(const Rules& rules, const State& state, const ArchetypeRules& added);

// Whether the command could be carried out now.
absl::Status CheckCommand(const Model& model, const State& state, const v1::Command& command);

// Like CheckCommand, but does not fail merely because the match has ended.
absl::Status CheckCommandItself(const Model& model, const State& state, const v1::Command& command);

// The command must have passed CheckCommand.
void ApplyCommand(const Frame& frame, const v1::Command& command);

// What begins a match that has no real players: a stand-in for each player spawn that has one,
// named player-1, player-2 and so on, and then the start.
std::vector<v1::Command> StandInCommands(const Model& model);

// A command that fails its check changes nothing, and leaves a command_rejected event.
void ApplyCommands(const Frame& frame, std::span<const v1::Command> commands);

}  // namespace enfilade
