// Definitions that change in mid-match. State holds the changes, and the Model that they give is
// derived from them, so that a save or a replay needs nothing more.
#pragma once

#include "core/sim/model.h"
#include "core/sim/scratch.h"
#include "core/sim/state.h"

namespace enfilade {

// `tuning` with more settings, each in place of any earlier one for its key. It fails if the result
// is invalid, or changes what a running match is built on.
absl::StatusOr<Tuning> WithSettings(const Model& model, Tuning tuning,
                                    std::span<const std::string> sets);

// `base` with the state's tuning applied. Valid until the next call with other tuning.
const Model& LiveModel(const Model& base, const State& state, Scratch& scratch);

// Counts a `set_hostility` of this same tick, which `rules` do not show until its script has run.
bool AreHostile(const Rules& rules, const Tuning& tuning, FactionId one, FactionId other);

// Brings bodies and minds into line with new values.
void ApplyNewRules(const Model& before, const Model& after, State& state);

}  // namespace enfilade
