// Which enemies a soldier who can only fight in melee is able to reach.
#pragma once

namespace enfilade {

struct MutableSoldier;
struct Soldier;

// Call it in each thought. Twice a second, and when an enemy comes into view, it judges each
// contact by its last exactly known position.
void JudgeReach(MutableSoldier& soldier);

// Call it when blockers or bodies shut every way to the target. The soldier tries again later.
void GiveUpOnTarget(MutableSoldier& soldier);

bool IsTargetOutOfReach(const Soldier& soldier);

}  // namespace enfilade
