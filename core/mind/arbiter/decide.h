// One soldier's tick. It thinks five times a second and when something wakes it, and in the ticks
// between it only acts.
#pragma once

#include "core/mind/soldier/soldier.h"

namespace enfilade {

// An index into Rules::difficulties.
inline int DifficultyOf(const AiModel& ai, ArchetypeId archetype, const StandingOrders& orders) {
  return orders.difficulty >= 0 ? orders.difficulty : ai.archetypes[archetype].difficulty;
}

Mind NewMind(const AiModel& ai, ArchetypeId archetype, const StandingOrders& orders,
             const Post& post);

// Call it after a change to the standing orders. Orders and tasks switch on the skills that carry
// them out.
void RefreshSkills(const AiModel& ai, Mind& mind);

// Replaces any task that the mind has.
void GiveTask(const AiModel& ai, const Task& task, Mind& mind);

// Call it also when the same zone has been redefined, as the present journey may lead outside it.
void GiveZone(int zone, Mind& mind);

// Picks the target and the skill, and writes the soldier's intent, announcement and requests.
void Think(MutableSoldier& soldier);

// Goes on with what the last thought began: it steers, aims, fires and turns. It reads Mind only on
// a journey, or to fire a projectile.
void Act(MutableSoldier& soldier);

// For a request that was granted. Returns the work that it took, in expansions.
int AnswerRouteRequest(MutableSoldier& soldier);

}  // namespace enfilade
