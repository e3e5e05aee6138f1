// Which enemies a soldier who can only fight in melee is able to reach.
#pragma once

namespace enfilade {

struct MutableSoldier;
struct Soldier;

// Runs once a tick. Judges each contact by its last exactly known position.
void JudgeReach(MutableSoldier& soldier);

// Call it when blockers or bodies shut every way to the target. The soldier tries again later.
void GiveUpOnTarget(MutableSoldier& soldier);

bool IsTargetOutOfReach(const Soldier& soldier);

}  // namespace enfilade
