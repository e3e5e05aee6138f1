// Chooses what a squad does, from what its leader believes.
#pragma once

#include <span>

#include "core/mind/squad/team.h"

namespace enfilade {

// The present leader while it lives, or else the first of `members`.
Slot LeaderOf(const Squad& squad, std::span<const Member> members);

// One turn of a squad that has a living member: reports, and then the plan. Reorders `members`.
void RunSquad(MutableSoldier& leader, std::span<Member> members, Squad& squad);

}  // namespace enfilade
