// Which enemies a soldier who has only its hands can get at.
#pragma once

namespace enfilade {

struct MutableSoldier;
struct Soldier;

// Runs once a tick. It judges by where each contact was last placed exactly.
void JudgeReach(MutableSoldier& soldier);

// For when blockers or bodies shut every way to the target. It tries again after a while.
void GiveUpOnTarget(MutableSoldier& soldier);

bool IsTargetOutOfReach(const Soldier& soldier);

}  // namespace enfilade
