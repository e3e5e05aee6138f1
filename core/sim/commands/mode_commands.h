// The commands of mode_commands.proto, and the queries that go with them.
#pragma once

#include <optional>

#include <absl/status/status.h>
#include <google/protobuf/struct.pb.h>

#include "core/sim/frame.h"
#include "core/world/bodies/placement.h"
#include "enfilade/v1/commands.pb.h"
#include "enfilade/v1/queries.pb.h"

namespace enfilade {

inline constexpr float kAskedPlaceMeters = 10;

bool IsModeCommand(const v1::Command& command);

absl::Status CheckModeCommand(const Model& model, const State& state, const v1::Command& command);

// The command must have passed its check.
void ApplyModeCommand(const Model& model, const v1::Command& command, Placer& placer, State& state);

// The objective as the command would leave it.
absl::StatusOr<ObjectiveSetup> SetupAfter(const Model& model, const State& state,
                                          const v1::SetObjective& set);

absl::StatusOr<int> ObjectiveNamed(const State& state, const std::string& name);

// Nothing if it is a query of another kind.
std::optional<absl::Status> AnswerModeQuery(const Model& model, const State& state,
                                            const v1::Query& query,
                                            google::protobuf::Value& answer);

}  // namespace enfilade
