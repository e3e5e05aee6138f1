// A level seen from above, as SVG.
#pragma once

#include <string>

#include "core/level/level.h"
#include "core/level/links.h"

namespace enfilade {

// X runs to the right and Z down the page.
std::string DrawPlan(const Level& level, const std::vector<Link>& links = {});

// Only the floors and walls, in greys, for other things to be drawn over.
struct Backdrop {
  std::string svg;
  Vec2 corner;  // The x and z of its top left.
  Vec2 size;    // In metres.
};

Backdrop DrawBackdrop(const Level& level);

}  // namespace enfilade
