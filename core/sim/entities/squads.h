// Who is in which squad.
#pragma once

#include <span>
#include <vector>

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

inline constexpr size_t kMostInFormedSquad = 64;

// With that character. Empty if it has no squad.
std::vector<Slot> MembersOfSquad(const State& state, Slot slot);

// Makes a squad of soldiers who have none, unless there is only one.
void AddSquad(std::vector<Slot> members, State& state);

void LeaveSquad(Slot slot, State& state);

// They leave any other squads, and take the orders of the first, whose squad this is if it `stays`.
void FormSquad(const Model& model, std::span<const Slot> members, bool stays, State& state);

}  // namespace enfilade
