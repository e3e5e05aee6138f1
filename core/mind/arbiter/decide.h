// One soldier's thinking for one tick.
#pragma once

#include "core/mind/soldier/soldier.h"

namespace enfilade {

Mind NewMind(const AiModel& ai, ArchetypeId archetype, const StandingOrders& orders,
             const Post& post);

// Call it after a change to the duty. Orders and tasks switch on the skills that carry them out.
void RefreshSkills(const AiModel& ai, Mind& mind);

// In place of any that it has.
void GiveTask(const AiModel& ai, const Task& task, Mind& mind);

// Also for a zone that has changed, as the journey in hand may no longer be allowed.
void GiveZone(int zone, Mind& mind);

// Writes the soldier's intent, its notice and its requests.
void Decide(MutableSoldier& soldier);

// For a request that was granted. Returns the work that it took, in expansions.
int AnswerRouteRequest(MutableSoldier& soldier);

}  // namespace enfilade
