// Where characters died, over the plan of the level.
#pragma once

#include <string>
#include <vector>

#include "enfilade/v1/compare_shard.pb.h"
#include "server/tools/html/palette.h"

namespace enfilade {

// In metres.
struct MapFrame {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

// Draws maps that all frame the same ground, so that they can be compared by eye.
class DeathMaps {
 public:
  // Both must outlive this.
  DeathMaps(const v1::CompareShard& matches, const Palette& palette);

  // The plans, which a page holds once for all its maps.
  std::string Definitions() const;

  // Of the matches in which the sides were in their own places, or of the others.
  std::string Draw(const v1::SeriesRecord& series, bool swapped) const;

 private:
  const v1::CompareShard& matches_;
  const Palette& palette_;
  std::vector<MapFrame> frames_;  // By plan.
};

}  // namespace enfilade
