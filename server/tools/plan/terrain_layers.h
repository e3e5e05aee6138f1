// The tactical points, the cover and the blockers, on a plan.
#pragma once

#include "core/level/level.h"
#include "server/tools/plan/plan_sheet.h"

namespace enfilade {

void DrawTerrain(const Level& level, PlanSheet& sheet);
void AddTerrainKeys(const Level& level, PlanSheet& sheet);

}  // namespace enfilade
