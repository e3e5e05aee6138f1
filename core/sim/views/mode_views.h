// A mode, its objectives and its scoreboard, as clients are told of them.
#pragma once

#include <optional>
#include <vector>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/modes.pb.h"

namespace enfilade {

// With a `side`, these two give what that faction is told and believes; and without, the truth.

// Nothing if there is no mode.
std::optional<v1::ModeStatus> ViewMode(const Model& model, const State& state,
                                       std::optional<FactionId> side);
std::vector<v1::ObjectiveState> ViewObjectives(const Model& model, const State& state,
                                               std::optional<FactionId> side);

// Whether all may hear of changes to the objective of that name.
bool IsObjectivePublic(const State& state, const std::string& name);

// Of the sides. `with_absent` adds those who have left, for a match's results.
v1::Scoreboard ViewScoreboard(const Model& model, const State& state, bool with_absent);

}  // namespace enfilade
