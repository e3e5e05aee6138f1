// Checks and carries out commands. commands.proto says what each one does.
#pragma once

#include <span>

#include <absl/status/status.h>

#include "core/sim/phases.h"
#include "enfilade/v1/commands.pb.h"

namespace enfilade {

absl::Status CheckInput(const v1::PlayerInput& input);

// Whether the command could be carried out now.
absl::Status CheckCommand(const Model& model, const State& state, const v1::Command& command);

// A command that fails its check changes nothing, and leaves a command_rejected event.
void ApplyCommands(const Frame& frame, std::span<const v1::Command> commands);

}  // namespace enfilade
