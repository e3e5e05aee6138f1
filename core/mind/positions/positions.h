// Keeps a soldier at the place that it fights from, and says when to choose another.
#pragma once

#include "core/agent/intent.h"
#include "core/base/ticks.h"
#include "core/mind/beliefs/beliefs.h"
#include "core/mind/state/combat_state.h"

namespace enfilade {

struct MutableSoldier;

// No two of a faction choose places nearer together than this.
inline constexpr float kClaimMeters = 1.2F;

// Call it in every thought of a fight. When the threats or the friends have changed, it scores the
// places in reach, and moves the position if another wins by the margin after the hold time, or
// this one has failed.
void ChoosePosition(MutableSoldier& soldier, const Contact& target);

// Keeps the position without a target to choose against.
void KeepPosition(MutableSoldier& soldier);

// Adopts a position that a skill chose, in place of one from the scorer.
void TakePosition(MutableSoldier& soldier, NavPoint at, CoverId cover);

// Moves the position to `at`, unless a skill assigned the present one.
void ShiftPosition(MutableSoldier& soldier, NavPoint at);

// For a reflex that drives the soldier off its place: the fight then goes on from the refuge.
void AbandonPositionFor(MutableSoldier& soldier, const Place& refuge);

// Takes a place, and claims it. If a friend claims it in the same tick and wins, the position
// is no longer `chosen` in the next.
void ClaimPosition(MutableSoldier& soldier, NavPoint at, CoverId cover = kNoCover);

// Chooses a position and makes for it, for one who fires as it goes.
void FightInTheOpen(MutableSoldier& soldier, const Contact& target, bool walks);

// Sets out for the position if need be. Returns whether the soldier is within `meters` of it.
bool ReachPosition(MutableSoldier& soldier, Gait gait, float meters);

}  // namespace enfilade
