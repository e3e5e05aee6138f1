// A level seen from above, as SVG.
#pragma once

#include <string>

#include "core/level/level.h"
#include "core/level/links.h"

namespace enfilade {

// X runs to the right and Z down the page.
std::string DrawPlan(const Level& level, const std::vector<Link>& links = {});

}  // namespace enfilade
