// The tactical points and the cover, on a plan.
#pragma once

#include "core/level/level.h"
#include "server/plan/plan_sheet.h"

namespace enfilade {

void DrawTerrain(const Level& level, PlanSheet& sheet);
void AddTerrainKeys(PlanSheet& sheet);

}  // namespace enfilade
