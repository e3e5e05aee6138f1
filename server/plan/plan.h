// A level seen from above, as SVG.
#pragma once

#include <string>

#include "core/level/level.h"

namespace enfilade {

// X runs to the right and Z down the page.
std::string DrawPlan(const Level& level);

}  // namespace enfilade
