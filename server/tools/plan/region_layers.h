// The rooms, the stairs and the openings, on a plan.
#pragma once

#include "core/level/level.h"
#include "server/tools/plan/plan_sheet.h"

namespace enfilade {

void DrawRegions(const Level& level, PlanSheet& sheet);
void AddRegionKeys(const Level& level, PlanSheet& sheet);

}  // namespace enfilade
