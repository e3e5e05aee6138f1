// Who is in which squad.
#pragma once

#include <span>
#include <vector>

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {

inline constexpr size_t kMostInFormedSquad = 64;

// The members of the character's squad, itself included. Empty if it has no squad.
std::vector<Slot> MembersOfSquad(const State& state, Slot slot);

// Makes a squad of soldiers who have none, unless there is only one.
void AddSquad(std::vector<Slot> members, State& state);

void LeaveSquad(Slot slot, State& state);

// Puts all in one squad, with the first's orders. If `stays`, it is the first's present squad.
void FormSquad(const Model& model, std::span<const Slot> members, bool stays, State& state);

}  // namespace enfilade
